-- Ladders gain estimates, imported history, bans and robots' memory. Authors can claim names.

-- An imported result stands for all the battles that a pairing had elsewhere. Its lead is their
-- mean, its firsts are their totals, and it has no scores.
ALTER TABLE result
    ADD imported boolean NOT NULL DEFAULT false,
    ADD battles integer NOT NULL DEFAULT 1,
    ADD scatter bigint NOT NULL DEFAULT 0, -- the sum of their leads' squared distances from the mean
    ADD cpu_ms integer, -- what its match cost, if we played it
    ALTER low_score DROP NOT NULL,
    ALTER high_score DROP NOT NULL,
    DROP CONSTRAINT result_has_one_source,
    ADD CONSTRAINT result_has_one_source CHECK (num_nonnulls(match_id, key_id) + imported::integer = 1);
CREATE UNIQUE INDEX result_imported_once ON result (ladder_id, low_id, high_id) WHERE imported;

ALTER TABLE pairing
    ADD imported_battles integer NOT NULL DEFAULT 0,
    ADD cpu_ms integer; -- the least of its results'

-- What the source said of a bot when its pairings were last imported, so that an import can resume.
CREATE TABLE imported_bot (
    ladder_id bigint,
    bot_id    bigint,
    battles   bigint NOT NULL,
    latest_at timestamptz NOT NULL,
    CONSTRAINT imported_bot_key PRIMARY KEY (ladder_id, bot_id),
    CONSTRAINT imported_bot_has_entry FOREIGN KEY (ladder_id, bot_id) REFERENCES ladder_entry
        ON DELETE CASCADE
);

ALTER TABLE rank_history ADD estimate double precision, ADD estimate_ci double precision;

-- Servers always feed a ladder. A worker does so only while nobody else has said that it will.
ALTER TABLE ladder
    ADD fed_by bigint NOT NULL DEFAULT 0, -- a worker's number for itself; 0 for the servers
    ADD fed_until timestamptz NOT NULL DEFAULT '-infinity';

CREATE TABLE ban (
    id          bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT ban_key PRIMARY KEY,
    ladder_id   bigint NOT NULL CONSTRAINT ban_has_ladder REFERENCES ladder ON DELETE CASCADE,
    bot_id      bigint CONSTRAINT ban_has_bot REFERENCES bot ON DELETE CASCADE,
    name        text, -- as the admin wrote it; no bot need have it yet
    folded_name text COLLATE "C",
    account_id  bigint CONSTRAINT ban_has_account REFERENCES account,
    reason      text NOT NULL,
    admin_id    bigint NOT NULL CONSTRAINT ban_has_admin REFERENCES account,
    created_at  timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT ban_has_one_subject CHECK (num_nonnulls(bot_id, folded_name, account_id) = 1)
);

CREATE VIEW banned_bot AS
SELECT ban.id AS ban_id, ladder_id, bot.id AS bot_id, reason
  FROM ban JOIN bot ON bot.id = bot_id OR folded_name(name_key) = folded_name OR owner_id = account_id;

-- An author's request for a name that an admin holds, or for all such names in a package.
CREATE TABLE claim (
    id          bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT claim_key PRIMARY KEY,
    account_id  bigint NOT NULL CONSTRAINT claim_has_account REFERENCES account,
    name        text NOT NULL,
    folded_name text COLLATE "C" NOT NULL,
    is_package  boolean NOT NULL,
    note        text NOT NULL,
    state       text NOT NULL DEFAULT 'pending'
        CONSTRAINT claim_state_known CHECK (state IN ('pending', 'approved', 'refused')),
    given       text[] NOT NULL DEFAULT '{}', -- the names that its approval handed over
    created_at  timestamptz NOT NULL DEFAULT now(),
    decided_at  timestamptz
);
CREATE UNIQUE INDEX claim_pending_once ON claim (account_id, folded_name, is_package)
 WHERE state = 'pending';

-- The public names that an admin holds and that a claim would cover.
CREATE FUNCTION claimable_names(folded text, is_package boolean)
    RETURNS TABLE (name_key text, name text) LANGUAGE sql STABLE AS $$
SELECT name_key, min(bot.name)
  FROM bot_name JOIN account ON account.id = holder_id JOIN bot USING (name_key)
 WHERE role = 'admin' AND NOT private
   AND CASE WHEN is_package THEN starts_with(name_key, folded || '.')
            ELSE folded_name(name_key) = folded END
 GROUP BY name_key
$$;

ALTER TABLE ladder ADD memory boolean NOT NULL DEFAULT false;
ALTER TABLE batch ADD memory boolean NOT NULL DEFAULT false;
ALTER TABLE match ADD memory boolean NOT NULL DEFAULT false;
-- In a batch, each match begins with all that the earlier ones saved.
CREATE UNIQUE INDEX match_learns_in_turn ON match (batch_id) WHERE state = 'running' AND memory;

-- What a bot has saved in its data directories, on one ladder or in one batch.
CREATE TABLE memory (
    id         bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT memory_key PRIMARY KEY,
    bot_id     bigint NOT NULL CONSTRAINT memory_has_bot REFERENCES bot ON DELETE CASCADE,
    ladder_id  bigint CONSTRAINT memory_has_ladder REFERENCES ladder ON DELETE CASCADE,
    batch_id   bigint CONSTRAINT memory_has_batch REFERENCES batch ON DELETE CASCADE,
    content    bytea, -- a zip of the files that differ from the jar's; NULL if there are none
    saved_at   timestamptz NOT NULL DEFAULT now(),
    cleared_at timestamptz NOT NULL DEFAULT '-infinity', -- a match that began earlier saves nothing
    CONSTRAINT memory_has_one_place CHECK (num_nonnulls(ladder_id, batch_id) = 1)
);
ALTER TABLE memory ALTER content SET STORAGE EXTERNAL;
CREATE UNIQUE INDEX memory_once ON memory (bot_id, coalesce(ladder_id, 0), coalesce(batch_id, 0));
