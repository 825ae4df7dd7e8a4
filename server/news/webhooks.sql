-- name: add_webhook(url, format, events, ladder_id, signing_key, site_url, most)
INSERT INTO webhook (url, format, events, ladder_id, signing_key, site_url)
SELECT :url, :format, ARRAY(SELECT jsonb_array_elements_text(:events)), :ladder_id, :signing_key, :site_url
 WHERE (SELECT count(*) FROM webhook) < :most
RETURNING id;

-- name: list_webhooks(id, after, limit)
SELECT id, url, format, to_jsonb(events) AS events,
       (SELECT slug FROM ladder WHERE id = ladder_id) AS ladder, failures,
       (SELECT count(*) FROM delivery WHERE webhook_id = webhook.id AND state = 'pending') AS pending,
       created_at
  FROM webhook WHERE (:id IS NULL OR id = :id) AND (:after IS NULL OR id < :after)
 ORDER BY id DESC LIMIT :limit;

-- name: find_webhook(id)
SELECT FROM webhook WHERE id = :id;

-- name: delete_webhook(id)
DELETE FROM webhook WHERE id = :id RETURNING id;

-- name: add_ping(id)
INSERT INTO delivery (webhook_id, type, data)
SELECT id, 'ping', '{}' FROM webhook WHERE id = :id FOR KEY SHARE RETURNING id;

-- name: retry_deliveries(id)
WITH woken AS (
  UPDATE webhook SET rests_until = CASE WHEN failures > 0 THEN now() ELSE rests_until END
   WHERE id = :id RETURNING id
), revived AS (
  UPDATE delivery SET state = 'pending', due_at = now(), expires_at = DEFAULT
   WHERE webhook_id IN (TABLE woken) AND state <> 'delivered'
)
TABLE woken;

-- name: list_deliveries(webhook_id, after, limit)
SELECT id, type, data, state, attempts, outcome, created_at,
       CASE state WHEN 'pending' THEN due_at END AS due_at
  FROM delivery WHERE webhook_id = :webhook_id AND (:after IS NULL OR id < :after)
 ORDER BY id DESC LIMIT :limit;
