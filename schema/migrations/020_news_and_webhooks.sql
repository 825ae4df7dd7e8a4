-- What happens on ladders, for feeds; and an outbox, from which that and more goes to webhooks.

CREATE TABLE news (
    id         bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT news_key PRIMARY KEY,
    uuid       uuid NOT NULL DEFAULT gen_random_uuid(), -- what feed readers know it by
    ladder_id  bigint NOT NULL CONSTRAINT news_has_ladder REFERENCES ladder ON DELETE CASCADE,
    type       text COLLATE "C" NOT NULL CONSTRAINT news_type_known
        CHECK (type IN ('ladder.version', 'ladder.settled', 'ladder.leader')),
    bot_id     bigint NOT NULL CONSTRAINT news_has_bot REFERENCES bot ON DELETE CASCADE,
    -- The version that it replaces, the bot just below it, or the last leader.
    rival_id   bigint CONSTRAINT news_has_rival REFERENCES bot ON DELETE SET NULL,
    rank       integer,
    estimate   double precision,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX news_once ON news (bot_id, ladder_id, type) WHERE type <> 'ladder.leader';
CREATE INDEX news_by_ladder ON news (ladder_id, id);
CREATE INDEX news_of_leaders ON news (ladder_id, id) WHERE type = 'ladder.leader';

CREATE TABLE webhook (
    id          bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT webhook_key PRIMARY KEY,
    url         text NOT NULL,
    format      text NOT NULL CONSTRAINT webhook_format_known CHECK (format IN ('json', 'slack', 'discord')),
    events      text[] NOT NULL,
    ladder_id   bigint CONSTRAINT webhook_has_ladder REFERENCES ladder ON DELETE CASCADE,
    signing_key bytea NOT NULL,
    site_url    text NOT NULL, -- for links, where the server has no --public-url
    failures    integer NOT NULL DEFAULT 0, -- in a row
    rests_until timestamptz NOT NULL DEFAULT now(), -- after a failure, or while a delivery is under way
    created_at  timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE delivery (
    id         bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT delivery_key PRIMARY KEY,
    uuid       uuid NOT NULL DEFAULT gen_random_uuid(), -- what its receiver knows it by
    webhook_id bigint NOT NULL CONSTRAINT delivery_has_webhook REFERENCES webhook ON DELETE CASCADE,
    type       text NOT NULL,
    data       jsonb NOT NULL,
    state      text NOT NULL DEFAULT 'pending'
        CONSTRAINT delivery_state_known CHECK (state IN ('pending', 'delivered', 'failed')),
    attempts   integer NOT NULL DEFAULT 0,
    outcome    text, -- of the last
    created_at timestamptz NOT NULL DEFAULT now(),
    due_at     timestamptz NOT NULL DEFAULT now(),
    -- When a pending one is given up, and when any other is forgotten.
    expires_at timestamptz NOT NULL DEFAULT now() + interval '3 days'
);
CREATE INDEX delivery_by_webhook ON delivery (webhook_id, id);
CREATE INDEX delivery_due ON delivery (webhook_id, due_at, id) WHERE state = 'pending';
CREATE INDEX delivery_expiring ON delivery (expires_at);

-- The lock passes over a webhook that is being deleted, which would otherwise fail the cause.
CREATE FUNCTION add_deliveries(event text, of_ladder bigint, content jsonb) RETURNS void
    LANGUAGE sql AS $$
INSERT INTO delivery (webhook_id, type, data)
SELECT id, event, content FROM webhook
 WHERE event = ANY (events) AND (ladder_id IS NULL OR ladder_id = of_ladder) FOR KEY SHARE
$$;

CREATE FUNCTION bot_identity(of_bot bigint) RETURNS jsonb LANGUAGE sql STABLE AS $$
SELECT jsonb_build_object('bot_id', id, 'name', name, 'version', version) FROM bot WHERE id = of_bot
$$;

CREATE FUNCTION news_data(item news) RETURNS jsonb LANGUAGE sql STABLE AS $$
SELECT jsonb_build_object('ladder', slug, 'title', title, 'bot', bot_identity(item.bot_id),
                          'rival', bot_identity(item.rival_id), 'rank', item.rank,
                          'estimate', item.estimate)
  FROM ladder WHERE id = item.ladder_id
$$;

CREATE FUNCTION deliver_news() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM add_deliveries(NEW.type, NEW.ladder_id, news_data(NEW));
    RETURN NULL;
END
$$;
CREATE TRIGGER news_delivered AFTER INSERT ON news FOR EACH ROW EXECUTE FUNCTION deliver_news();

-- These three wait for the commit, by when a trial's verdict, a result or a winner is all in place.

-- A version is news once it has passed its trial, unless it only came with an imported history.
CREATE FUNCTION note_version() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO news (ladder_id, type, bot_id, rival_id)
    SELECT ladder_id, 'ladder.version', bot_id,
           (SELECT max(bot_id) FROM ladder_entry WHERE ladder_id = NEW.ladder_id AND replaced_by = NEW.bot_id)
      FROM ladder_entry JOIN ladder ON id = ladder_id
     WHERE (ladder_id, bot_id) = (NEW.ladder_id, NEW.bot_id) AND parent_id IS NULL
       AND retired_at IS NULL AND NOT on_trial
       AND NOT EXISTS (SELECT FROM imported_bot WHERE (ladder_id, bot_id) = (NEW.ladder_id, NEW.bot_id))
        ON CONFLICT DO NOTHING;
    RETURN NULL;
END
$$;
CREATE CONSTRAINT TRIGGER version_entered AFTER INSERT ON ladder_entry INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION note_version();
CREATE CONSTRAINT TRIGGER version_tried AFTER UPDATE OF on_trial ON ladder_entry INITIALLY DEFERRED
    FOR EACH ROW WHEN (OLD.on_trial AND NOT NEW.on_trial) EXECUTE FUNCTION note_version();

-- It runs as the tables' owner, since a worker may not read webhooks.
CREATE FUNCTION deliver_match() RETURNS trigger LANGUAGE plpgsql
    SECURITY DEFINER AS $$
BEGIN
    PERFORM add_deliveries('match.finished', NEW.ladder_id, jsonb_build_object(
        'match_id', NEW.id, 'ladder', (SELECT slug FROM ladder WHERE id = NEW.ladder_id),
        'tournament', (SELECT slug FROM tournament WHERE id = NEW.tournament_id),
        'results', (SELECT jsonb_agg(bot_identity(bot_id) || jsonb_build_object('rank', rank, 'score', score)
                                     ORDER BY rank, ordinal) FROM entrant WHERE match_id = NEW.id)))
       WHERE EXISTS (SELECT FROM webhook WHERE 'match.finished' = ANY (events));
    RETURN NULL;
END
$$;
-- A match is sent once visitors can see its result: as it finishes, or as it is revealed.
CREATE CONSTRAINT TRIGGER match_delivered AFTER UPDATE OF state, private_to ON match INITIALLY DEFERRED
    FOR EACH ROW WHEN (NEW.state = 'finished' AND NEW.private_to IS NULL AND NEW.purpose <> 'trial'
                       AND (OLD.state <> 'finished' OR OLD.private_to IS NOT NULL))
    EXECUTE FUNCTION deliver_match();

CREATE FUNCTION deliver_tournament() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    shown text := shown_state(NEW.state, NEW.revealed_bouts);
BEGIN
    PERFORM add_deliveries(
        'tournament.' || CASE shown WHEN 'running' THEN 'started' ELSE shown END, NULL,
        jsonb_build_object('tournament', NEW.slug, 'title', NEW.title,
                           'winner', CASE shown WHEN 'finished' THEN bot_identity(NEW.winner_id) END))
      WHERE shown <> 'running' OR OLD.state = 'entering';
    RETURN NULL;
END
$$;
CREATE CONSTRAINT TRIGGER tournament_delivered AFTER UPDATE ON tournament INITIALLY DEFERRED
    FOR EACH ROW WHEN (NOT NEW.members_only AND shown_state(NEW.state, NEW.revealed_bouts)
                                                <> shown_state(OLD.state, OLD.revealed_bouts))
    EXECUTE FUNCTION deliver_tournament();

-- The definer's search path must not let a worker's temporary table stand in for one of ours.
DO $$ BEGIN
    EXECUTE format('ALTER FUNCTION deliver_match SET search_path = %I, pg_temp', current_schema());
END $$;
