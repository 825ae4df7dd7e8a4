-- Tournaments become contests: with an organiser, a roster, sealed entries, a reveal and corrections.

ALTER TABLE account
    DROP CONSTRAINT account_role_known,
    ADD CONSTRAINT account_role_known CHECK (role IN ('admin', 'organiser', 'author')),
    ADD display_name text,
    ADD email text COLLATE "C" CONSTRAINT account_email_unique UNIQUE, -- as text_fold() makes it
    ADD sponsor_id bigint CONSTRAINT account_has_sponsor REFERENCES account, -- whose roster made it
    ADD erased boolean NOT NULL DEFAULT false,
    ADD CONSTRAINT account_disabled_once_erased CHECK (disabled OR NOT erased);

CREATE OR REPLACE FUNCTION match_private_to(bot_ids bigint[], queued_by bigint) RETURNS bigint
    LANGUAGE sql STABLE AS $$
SELECT coalesce((SELECT id FROM account WHERE id = queued_by AND role <> 'admin'),
                CASE WHEN min(owner_id) = max(owner_id) THEN min(owner_id) ELSE 1 END)
  FROM bot WHERE id = ANY (bot_ids) AND private HAVING count(*) > 0
$$;

ALTER TABLE tournament
    DROP CONSTRAINT tournament_format_known,
    ADD CONSTRAINT tournament_format_known
        CHECK (format IN ('round-robin', 'single-elimination', 'double-elimination', 'melee')),
    ADD organiser_id bigint NOT NULL DEFAULT 1 CONSTRAINT tournament_has_organiser REFERENCES account,
    ADD heats integer NOT NULL DEFAULT 0, -- that each entry of a melee plays
    ADD playoff integer NOT NULL DEFAULT 0, -- the places of a round robin that go on to a knock-out
    ADD members_only boolean NOT NULL DEFAULT false,
    ADD rehearsal boolean NOT NULL DEFAULT false, -- a copy that has no members
    ADD sealed boolean NOT NULL DEFAULT false,
    ADD entries_per_account integer,
    ADD reveal text NOT NULL DEFAULT 'live'
        CONSTRAINT tournament_reveal_known CHECK (reveal IN ('live', 'by-hand')),
    ADD revealed_bouts integer, -- the first so many; NULL for all, whenever they are played
    ADD cancel_reason text;

CREATE TABLE member (
    tournament_id bigint CONSTRAINT member_has_tournament REFERENCES tournament ON DELETE CASCADE,
    account_id    bigint CONSTRAINT member_has_account REFERENCES account,
    display_name  text, -- the roster's, which the person cannot change
    roster_id     text,
    CONSTRAINT member_key PRIMARY KEY (tournament_id, account_id)
);
CREATE INDEX member_by_account ON member (account_id);

-- The second half of what a reader may see: see policy/visibility.h.
CREATE FUNCTION is_member(reader bigint, of_tournament bigint) RETURNS boolean
    LANGUAGE sql STABLE STRICT
    AS 'SELECT EXISTS (SELECT FROM member WHERE (tournament_id, account_id) = (of_tournament, reader))';

-- One for a tournament can be used by any number of people, who join it.
ALTER TABLE invitation ADD tournament_id bigint
    CONSTRAINT invitation_has_tournament REFERENCES tournament ON DELETE CASCADE;

CREATE TABLE reference_bot (
    tournament_id bigint CONSTRAINT reference_has_tournament REFERENCES tournament ON DELETE CASCADE,
    bot_id        bigint CONSTRAINT reference_has_bot REFERENCES bot,
    CONSTRAINT reference_key PRIMARY KEY (tournament_id, bot_id)
);

-- Sealed entries may share a name, so the tournament's lock now keeps its versions apart.
ALTER TABLE tournament_entry DROP name_key;
CREATE INDEX tournament_entry_by_tournament ON tournament_entry (tournament_id);

-- It outlasts an entry that a failed trial undoes, since the organiser must still see it.
CREATE TABLE hand_in (
    tournament_id bigint CONSTRAINT hand_in_has_tournament REFERENCES tournament ON DELETE CASCADE,
    bot_id        bigint CONSTRAINT hand_in_has_bot REFERENCES bot ON DELETE CASCADE,
    handed_in_at  timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT hand_in_key PRIMARY KEY (tournament_id, bot_id)
);
INSERT INTO hand_in
SELECT tournament_id, bot.id, greatest(entered_at, bot.created_at)
  FROM tournament_entry JOIN bot ON bot.id IN (bot_id, fallback_id) ON CONFLICT DO NOTHING;

-- Nothing is overwritten to put a tournament right, so that each step can be undone.
CREATE TABLE correction (
    id             bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT correction_key PRIMARY KEY,
    tournament_id  bigint NOT NULL
        CONSTRAINT correction_has_tournament REFERENCES tournament ON DELETE CASCADE,
    kind           text NOT NULL CONSTRAINT correction_kind_known
        CHECK (kind IN ('disqualify', 'void', 'replay', 'award', 'late')),
    entry_id       bigint, -- that is disqualified, is awarded a bout, or was handed in late
    bout           integer, -- its number at the time
    meeting        text, -- which bout that is, whatever its number: see tournaments/draw.c
    match_ids      bigint[] NOT NULL DEFAULT '{}', -- that a replay sets aside
    account_id     bigint CONSTRAINT correction_has_account REFERENCES account, -- that may be late
    earlier_bot_id bigint CONSTRAINT correction_has_bot REFERENCES bot, -- that its hand-in replaced
    reason         text NOT NULL DEFAULT '',
    created_at     timestamptz NOT NULL DEFAULT now(),
    undone_at      timestamptz
);
CREATE INDEX correction_by_tournament ON correction (tournament_id, id);
INSERT INTO correction (tournament_id, kind, entry_id, bout)
SELECT tournament_id, 'award', id, bout
  FROM walkover JOIN tournament_entry USING (tournament_id) WHERE bot_id = winner_id;
DROP TABLE walkover;

ALTER TABLE match
    ADD audience_id bigint -- the tournament whose members may see it, beside `private_to`
        CONSTRAINT match_has_audience REFERENCES tournament,
    ADD meeting integer NOT NULL DEFAULT 0; -- from 1: which bout of just these bots it is for
CREATE INDEX match_for_members ON match (audience_id, id) WHERE audience_id IS NOT NULL;
UPDATE match SET meeting = numbered.meeting
  FROM (SELECT id, dense_rank() OVER (PARTITION BY tournament_id, bot_ids ORDER BY step) AS meeting
          FROM match, LATERAL (SELECT array_agg(bot_id ORDER BY bot_id) AS bot_ids
                                 FROM entrant WHERE match_id = id) AS bots
         WHERE tournament_id IS NOT NULL) AS numbered
 WHERE match.id = numbered.id;

CREATE OR REPLACE FUNCTION announce_match() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    -- A batch comes and goes by the thousand, so it is announced as match 0, which means any.
    IF NEW.batch_id IS NOT NULL AND NEW.attempt = 0 THEN
        PERFORM pg_notify('tankard_match', '0 ' || NEW.state);
        RETURN NULL;
    END IF;
    PERFORM pg_notify('tankard_match', NEW.id || ' ' || NEW.state);
    PERFORM pg_notify('tankard_news', json_build_object(
        'type', 'match', 'match_id', NEW.id, 'state', NEW.state, 'purpose', NEW.purpose,
        'ladder', (SELECT slug FROM ladder WHERE id = NEW.ladder_id),
        'tournament', (SELECT slug FROM tournament WHERE id = NEW.tournament_id),
        'batch_id', NEW.batch_id, 'private_to', NEW.private_to, 'audience_id', NEW.audience_id)::text);
    RETURN NULL;
END
$$;

-- Until all is revealed, it has not finished for its audience.
CREATE FUNCTION shown_state(state text, revealed_bouts integer) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $$ SELECT CASE WHEN state = 'finished' AND revealed_bouts >= 0 THEN 'running' ELSE state END $$;

-- Progress that is yet to be revealed leaves `changed_at` alone, and only the organiser hears of it.
CREATE OR REPLACE FUNCTION announce_tournament() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    is_secret boolean := NEW.revealed_bouts IS NOT NULL AND (NEW.changed_at = OLD.changed_at) IS TRUE;
BEGIN
    PERFORM pg_notify('tankard_news', json_build_object(
        'type', 'tournament', 'tournament', NEW.slug,
        'state', CASE WHEN is_secret THEN NEW.state ELSE shown_state(NEW.state, NEW.revealed_bouts) END,
        'private_to', CASE WHEN is_secret OR NEW.members_only THEN NEW.organiser_id END,
        'audience_id', CASE WHEN NEW.members_only AND NOT is_secret THEN NEW.id END)::text);
    RETURN NULL;
END
$$;
