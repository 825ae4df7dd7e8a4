-- Tournaments, batches and comparisons. Each is its matches, and the order that asked for them.

CREATE TABLE tournament (
    id               bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT tournament_key PRIMARY KEY,
    slug             text NOT NULL CONSTRAINT tournament_slug_unique UNIQUE,
    title            text NOT NULL,
    description      text NOT NULL DEFAULT '',
    format           text NOT NULL CONSTRAINT tournament_format_known
        CHECK (format IN ('round-robin', 'single-elimination', 'double-elimination')),
    contest          jsonb NOT NULL, -- as contest_json() writes it
    matches_per_bout integer NOT NULL,
    seeding          text NOT NULL
        CONSTRAINT tournament_seeding_known CHECK (seeding IN ('entry', 'random', 'ladder')),
    ladder_id        bigint CONSTRAINT tournament_has_ladder REFERENCES ladder ON DELETE SET NULL,
    open             boolean NOT NULL DEFAULT true,
    deadline         timestamptz,
    state            text NOT NULL DEFAULT 'entering' CONSTRAINT tournament_state_known
        CHECK (state IN ('entering', 'running', 'finished', 'cancelled')),
    winner_id        bigint CONSTRAINT tournament_has_winner REFERENCES bot,
    share_id         bigint NOT NULL DEFAULT new_share() CONSTRAINT tournament_has_share REFERENCES share,
    created_at       timestamptz NOT NULL DEFAULT now(),
    changed_at       timestamptz NOT NULL DEFAULT now(),
    ended_at         timestamptz,
    CONSTRAINT tournament_won_once_finished CHECK ((state = 'finished') = (winner_id IS NOT NULL))
);

CREATE TABLE tournament_entry (
    id            bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT tournament_entry_key PRIMARY KEY,
    tournament_id bigint NOT NULL CONSTRAINT tournament_entry_has_tournament REFERENCES tournament,
    name_key      text NOT NULL CONSTRAINT tournament_entry_has_name REFERENCES bot_name,
    bot_id        bigint NOT NULL CONSTRAINT tournament_entry_has_bot REFERENCES bot,
    seed          integer, -- an admin's wish until the start; then its place among all, from 1
    entered_at    timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT tournament_entry_one_version UNIQUE (tournament_id, name_key)
);

-- A bout that an admin has decided. Its number is its place in ladder/bracket.c's layout, from 1.
CREATE TABLE walkover (
    tournament_id bigint CONSTRAINT walkover_has_tournament REFERENCES tournament,
    bout          integer,
    winner_id     bigint NOT NULL CONSTRAINT walkover_has_winner REFERENCES bot,
    CONSTRAINT walkover_key PRIMARY KEY (tournament_id, bout)
);

CREATE TABLE batch (
    id           bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT batch_key PRIMARY KEY,
    owner_id     bigint NOT NULL CONSTRAINT batch_has_owner REFERENCES account,
    title        text NOT NULL,
    settings     jsonb NOT NULL, -- as match_settings_json() writes them
    bots         jsonb NOT NULL, -- ids
    opponents    jsonb NOT NULL, -- lists of ids
    repeats      integer NOT NULL,
    created_at   timestamptz NOT NULL DEFAULT now(),
    cancelled_at timestamptz
);
-- Serves listing an account's batches.
CREATE INDEX batch_by_owner ON batch (owner_id, id);

-- A batch of two bots that is queued bit by bit, until its test has a verdict.
CREATE TABLE comparison (
    batch_id   bigint CONSTRAINT comparison_key PRIMARY KEY
        CONSTRAINT comparison_has_batch REFERENCES batch ON DELETE CASCADE,
    margin     double precision NOT NULL,
    confidence double precision NOT NULL,
    max_pairs  integer NOT NULL,
    state      text NOT NULL DEFAULT 'running' CONSTRAINT comparison_state_known
        CHECK (state IN ('running', 'finished', 'failed', 'cancelled'))
);
-- Serves the steward.
CREATE INDEX comparison_running ON comparison (batch_id) WHERE state = 'running';

ALTER TABLE match
    ADD tournament_id bigint CONSTRAINT match_has_tournament REFERENCES tournament,
    ADD batch_id bigint CONSTRAINT match_has_batch REFERENCES batch,
    ADD step integer NOT NULL DEFAULT 0, -- the number of its bout, or of its pair in a comparison
    DROP CONSTRAINT match_purpose_known,
    ADD CONSTRAINT match_purpose_known
        CHECK (purpose IN ('requested', 'trial', 'ladder', 'tournament', 'batch'));
-- These serve reading the matches of each.
CREATE INDEX match_by_tournament ON match (tournament_id, id) WHERE tournament_id IS NOT NULL;
CREATE INDEX match_by_batch ON match (batch_id, id) WHERE batch_id IS NOT NULL;

-- Serves claiming: the first two columns make a lane, which is first come, first served.
DROP INDEX match_queue;
CREATE INDEX match_queue ON match (share_id, coalesce(batch_id, 0), queue_time, id)
    WHERE state = 'queued';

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
        'batch_id', NEW.batch_id,
        'private', EXISTS (SELECT FROM entrant JOIN bot ON bot.id = bot_id
                            WHERE match_id = NEW.id AND private))::text);
    RETURN NULL;
END
$$;

CREATE FUNCTION announce_tournament() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_notify('tankard_news', json_build_object(
        'type', 'tournament', 'tournament', NEW.slug, 'state', NEW.state)::text);
    RETURN NULL;
END
$$;
CREATE TRIGGER tournament_announced AFTER INSERT OR UPDATE ON tournament
    FOR EACH ROW EXECUTE FUNCTION announce_tournament();

CREATE FUNCTION announce_batch() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_notify('tankard_news', json_build_object(
        'type', 'batch', 'batch_id', to_jsonb(NEW) -> TG_ARGV[0])::text);
    RETURN NULL;
END
$$;
CREATE TRIGGER batch_announced AFTER INSERT OR UPDATE ON batch
    FOR EACH ROW EXECUTE FUNCTION announce_batch('id');
CREATE TRIGGER comparison_announced AFTER UPDATE ON comparison
    FOR EACH ROW EXECUTE FUNCTION announce_batch('batch_id');
