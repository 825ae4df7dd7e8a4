-- name: claim_deliveries(lease_s)
WITH due AS MATERIALIZED (
  SELECT webhook.id AS claimed_id, next.* FROM webhook, LATERAL (
         SELECT id, uuid, type, data, created_at FROM delivery
          WHERE webhook_id = webhook.id AND state = 'pending' AND due_at <= now()
          ORDER BY due_at, id LIMIT 1) AS next
   WHERE rests_until <= now() FOR NO KEY UPDATE OF webhook SKIP LOCKED
)
UPDATE webhook SET rests_until = now() + make_interval(secs => :lease_s) FROM due WHERE webhook.id = claimed_id
RETURNING due.id, uuid::text, type, data, due.created_at AS timestamp, url, format, site_url,
          encode(signing_key, 'hex') AS signing_key;

-- name: end_attempt(id, is_delivered, outcome, retry_after_s)
-- Both back off: the webhook, so that a dead one is not sent its whole backlog, and the delivery, so
-- that one which is always refused lets the others pass.
WITH rested AS (
  UPDATE webhook
     SET failures = CASE WHEN :is_delivered THEN 0 ELSE failures + 1 END,
         rests_until = now() + interval '1 second' * CASE WHEN :is_delivered THEN 0
                       ELSE least(600, greatest(2 ^ least(failures, 10), :retry_after_s)) END
   WHERE id = (SELECT webhook_id FROM delivery WHERE id = :id) RETURNING id
)
UPDATE delivery
   SET attempts = attempts + 1, outcome = :outcome,
       state = CASE WHEN :is_delivered THEN 'delivered' ELSE state END,
       due_at = now() + interval '1 second' * least(3600, 2 ^ least(attempts, 12)),
       expires_at = CASE WHEN :is_delivered THEN now() + interval '7 days' ELSE expires_at END
 WHERE id = :id AND webhook_id IN (TABLE rested);

-- name: expire_deliveries()
-- One is given up only if its receiver is at fault, and not because no server was running.
WITH forgotten AS (
  DELETE FROM delivery WHERE state <> 'pending' AND expires_at < now()
)
UPDATE delivery SET state = 'failed', expires_at = now() + interval '7 days' FROM webhook
 WHERE webhook.id = webhook_id AND state = 'pending' AND expires_at < now()
   AND (attempts > 12 OR failures > 12);
