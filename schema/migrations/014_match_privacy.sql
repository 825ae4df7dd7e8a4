-- A match keeps the privacy that it was queued with, and a failed one has a cause for the public.

-- What a reader may see: see policy/visibility.h. The planner inlines it.
CREATE FUNCTION may_see(reader bigint, private_to bigint) RETURNS boolean LANGUAGE sql IMMUTABLE
    AS 'SELECT reader IS NULL OR private_to IS NULL OR private_to = reader';

-- Whom a match between these bots is private to: nobody if all are public. Otherwise it is the
-- author who queued it; or else the owner of the private ones; or if they have several, the admins.
CREATE FUNCTION match_private_to(bot_ids bigint[], queued_by bigint) RETURNS bigint
    LANGUAGE sql STABLE AS $$
SELECT coalesce((SELECT id FROM account WHERE id = queued_by AND role = 'author'),
                CASE WHEN min(owner_id) = max(owner_id) THEN min(owner_id) ELSE 1 END)
  FROM bot JOIN bot_name USING (name_key) WHERE id = ANY (bot_ids) AND private HAVING count(*) > 0
$$;

ALTER TABLE match
    ADD private_to bigint CONSTRAINT match_has_viewer REFERENCES account,
    ADD public_error text; -- `error` may name the operator's machines, so it is for admins

UPDATE match
   SET private_to = match_private_to(ARRAY(SELECT bot_id FROM entrant WHERE match_id = match.id), NULL)
 WHERE id IN (SELECT match_id FROM entrant JOIN bot ON bot.id = bot_id WHERE private);
UPDATE match SET public_error = error
 WHERE error LIKE ANY (ARRAY['the remote bot %', 'the match passed its time limit%',
                             'cannot host %: a Tank Royale bot needs a network of its own%']);

-- These serve listing matches, however many of them others keep private.
CREATE INDEX match_public ON match (id) WHERE private_to IS NULL;
CREATE INDEX match_private ON match (private_to, id) WHERE private_to IS NOT NULL;

-- A worker that was killed leaves its row behind.
CREATE VIEW live_worker AS
SELECT name, version, sandbox, slots, started_at, seen_at
  FROM worker WHERE seen_at > now() - interval '1 minute';

-- A lane is a share's single matches, or one of its batches. This finds the head of each lane that
-- is in use by hopping along match_queue, so a long queue costs no more than a short one.
CREATE RECURSIVE VIEW queue_head (share_id, lane, queue_time) AS
(SELECT share_id, coalesce(batch_id, 0), queue_time FROM match
  WHERE state = 'queued' ORDER BY 1, 2, 3 LIMIT 1)
UNION ALL
SELECT later.* FROM queue_head AS head, LATERAL (
       SELECT share_id, coalesce(batch_id, 0), queue_time FROM match
        WHERE state = 'queued' AND (share_id, coalesce(batch_id, 0)) > (head.share_id, head.lane)
        ORDER BY 1, 2, 3 LIMIT 1) AS later;

-- Each event now says whom it is private to, so that a stream needs no query to decide.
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
        'batch_id', NEW.batch_id, 'private_to', NEW.private_to)::text);
    RETURN NULL;
END
$$;

CREATE OR REPLACE FUNCTION announce_batch() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_notify('tankard_news', json_build_object(
                'type', 'batch', 'batch_id', id, 'private_to', owner_id)::text)
       FROM batch WHERE id = (to_jsonb(NEW) ->> TG_ARGV[0])::bigint;
    RETURN NULL;
END
$$;
