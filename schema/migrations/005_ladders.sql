-- Ladders. Results are the facts; pairings are sums of them, and can be made anew at any time.

-- A named bot is known only from uploaded results, until someone supplies its jar.
ALTER TABLE bot
    DROP CONSTRAINT bot_kind_known,
    ADD CONSTRAINT bot_kind_known CHECK (kind IN ('classic', 'hosted', 'remote', 'named')),
    DROP CONSTRAINT bot_uploaded_unless_remote,
    ADD CONSTRAINT bot_uploaded_if_it_runs_here
        CHECK ((kind IN ('classic', 'hosted')) = (sha256 IS NOT NULL));

-- A ladder with a parent is a weight class: it has entries of its own, and its parent's results.
-- Every change to a ladder's entries or pairings locks its root's row and raises the revision.
CREATE TABLE ladder (
    id                bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT ladder_key PRIMARY KEY,
    slug              text NOT NULL CONSTRAINT ladder_slug_unique UNIQUE,
    title             text NOT NULL,
    description       text NOT NULL DEFAULT '',
    parent_id         bigint CONSTRAINT ladder_has_parent REFERENCES ladder,
    contest           jsonb NOT NULL, -- as contest_json() writes it
    target_battles    integer NOT NULL DEFAULT 0,
    target_ci         double precision,
    paused            boolean NOT NULL DEFAULT false,
    open              boolean NOT NULL DEFAULT true,
    shares_files      boolean NOT NULL DEFAULT false,
    activity          text NOT NULL DEFAULT 'waiting'
        CONSTRAINT ladder_activity_known CHECK (activity IN ('waiting', 'playing', 'idle')),
    revision          bigint NOT NULL DEFAULT 1,
    rebuilt_revision  bigint NOT NULL DEFAULT 0, -- whoever holds an older copy must start afresh
    charted_revision  bigint NOT NULL DEFAULT 0, -- the one that the rank history last took in
    chart_rests_until timestamptz NOT NULL DEFAULT '-infinity',
    share_id          bigint NOT NULL DEFAULT new_share() CONSTRAINT ladder_has_share REFERENCES share,
    created_at        timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE ladder_entry (
    ladder_id      bigint CONSTRAINT ladder_entry_has_ladder REFERENCES ladder ON DELETE CASCADE,
    bot_id         bigint CONSTRAINT ladder_entry_has_bot REFERENCES bot,
    revision       bigint NOT NULL, -- the root's, when this last changed
    shares_file    boolean NOT NULL, -- its owner has agreed that holders of keys may have the jar
    entered_at     timestamptz NOT NULL DEFAULT now(),
    retired_at     timestamptz,
    retired_by_key boolean NOT NULL DEFAULT false,
    CONSTRAINT ladder_entry_key PRIMARY KEY (ladder_id, bot_id)
);
-- Serves keeping copies of the ladder up to date.
CREATE INDEX ladder_entry_by_revision ON ladder_entry (ladder_id, revision);
-- Serves finding a bot's ladders.
CREATE INDEX ladder_entry_by_bot ON ladder_entry (bot_id);

CREATE TABLE rumble_key (
    id         bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT rumble_key_key PRIMARY KEY,
    ladder_id  bigint NOT NULL CONSTRAINT rumble_key_has_ladder REFERENCES ladder ON DELETE CASCADE,
    sha256     bytea NOT NULL CONSTRAINT rumble_key_secret_unique UNIQUE,
    note       text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    revoked_at timestamptz
);

ALTER TABLE match
    ADD ladder_id bigint CONSTRAINT match_has_ladder REFERENCES ladder ON DELETE SET NULL,
    ADD focus_ids bigint[]; -- a pair of its bots is rated if it includes all of these
-- Serves listing a ladder's matches.
CREATE INDEX match_by_ladder ON match (ladder_id, id) WHERE ladder_id IS NOT NULL;

-- How two bots fared in one battle. "Low" is the one with the lower id.
CREATE TABLE result (
    id          bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT result_key PRIMARY KEY,
    ladder_id   bigint NOT NULL,
    low_id      bigint NOT NULL,
    high_id     bigint NOT NULL,
    low_score   bigint NOT NULL,
    high_score  bigint NOT NULL,
    low_firsts  integer NOT NULL,
    high_firsts integer NOT NULL,
    lead        integer NOT NULL, -- low's, as pairing_lead() gives it
    voids       integer NOT NULL DEFAULT 0, -- how many voidings hold it
    match_id    bigint CONSTRAINT result_has_match REFERENCES match,
    key_id      bigint CONSTRAINT result_has_key REFERENCES rumble_key ON DELETE CASCADE,
    uploader    text, -- as the client called itself
    fought_at   timestamptz NOT NULL, -- by the clock of whoever fought it
    recorded_at timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT result_has_low FOREIGN KEY (ladder_id, low_id) REFERENCES ladder_entry ON DELETE CASCADE,
    CONSTRAINT result_has_high FOREIGN KEY (ladder_id, high_id) REFERENCES ladder_entry ON DELETE CASCADE,
    CONSTRAINT result_in_order CHECK (low_id < high_id),
    CONSTRAINT result_has_one_source CHECK (num_nonnulls(match_id, key_id) = 1),
    CONSTRAINT result_counts_once UNIQUE (ladder_id, low_id, high_id, fought_at, low_score, high_score)
);
-- With result_counts_once, this serves listing a bot's results.
CREATE INDEX result_by_high ON result (ladder_id, high_id);
-- Serves listing a ladder's results.
CREATE INDEX result_by_ladder ON result (ladder_id, id);
-- Serves telling whether a match is void.
CREATE INDEX result_by_match ON result (match_id) WHERE match_id IS NOT NULL;

-- Sums over the results that are not void. They are whole numbers, so order cannot matter.
CREATE TABLE pairing (
    ladder_id    bigint,
    low_id       bigint,
    high_id      bigint,
    revision     bigint NOT NULL,
    battles      bigint NOT NULL,
    lead         bigint NOT NULL,
    lead_squares bigint NOT NULL,
    low_firsts   bigint NOT NULL,
    high_firsts  bigint NOT NULL,
    latest_at    timestamptz,
    CONSTRAINT pairing_key PRIMARY KEY (ladder_id, low_id, high_id)
);
-- With pairing_key, this serves reading a bot's pairings.
CREATE INDEX pairing_by_high ON pairing (ladder_id, high_id);
-- Serves keeping copies of the ladder up to date.
CREATE INDEX pairing_by_revision ON pairing (ladder_id, revision);

CREATE TABLE voiding (
    id         bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT voiding_key PRIMARY KEY,
    criteria   jsonb NOT NULL, -- as they were requested
    reason     text NOT NULL,
    results    bigint NOT NULL,
    account_id bigint NOT NULL CONSTRAINT voiding_has_account REFERENCES account,
    created_at timestamptz NOT NULL DEFAULT now(),
    undone_at  timestamptz
);

CREATE TABLE voided_result (
    result_id  bigint CONSTRAINT voided_result_has_result REFERENCES result ON DELETE CASCADE,
    voiding_id bigint CONSTRAINT voided_result_has_voiding REFERENCES voiding,
    CONSTRAINT voided_result_key PRIMARY KEY (result_id, voiding_id)
);
-- Serves undoing.
CREATE INDEX voided_result_by_voiding ON voided_result (voiding_id);

-- Where a bot stood: the last word of each hour, and after a week, of each day.
CREATE TABLE rank_history (
    ladder_id bigint,
    bot_id    bigint,
    hour      timestamptz,
    taken_at  timestamptz NOT NULL,
    rank      integer NOT NULL,
    aps       double precision NOT NULL,
    thinned   boolean NOT NULL DEFAULT false,
    CONSTRAINT rank_history_key PRIMARY KEY (ladder_id, bot_id, hour),
    CONSTRAINT rank_history_has_entry FOREIGN KEY (ladder_id, bot_id) REFERENCES ladder_entry
        ON DELETE CASCADE
);
-- Serves thinning.
CREATE INDEX rank_history_to_thin ON rank_history (ladder_id, hour) WHERE NOT thinned;

-- News for event streams and for the steward: JSON on the channel tankard_news.
CREATE FUNCTION announce_ladder() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_notify('tankard_news', json_build_object('type', TG_ARGV[0], 'ladder', slug)::text)
       FROM ladder WHERE NEW.id IN (id, parent_id);
    RETURN NULL;
END
$$;
CREATE TRIGGER ladder_announced
    AFTER INSERT OR UPDATE OF title, paused, activity, shares_files ON ladder
    FOR EACH ROW EXECUTE FUNCTION announce_ladder('ladder');
CREATE TRIGGER standings_announced AFTER UPDATE OF revision ON ladder
    FOR EACH ROW EXECUTE FUNCTION announce_ladder('standings');
