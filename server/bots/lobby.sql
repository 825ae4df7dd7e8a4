-- name: mark_online(id, seconds)
UPDATE bot SET online_until = now() + make_interval(secs => :seconds)
 WHERE id = :id RETURNING pg_notify('tankard_match', '0 queued');

-- name: find_remote_bot(sha256)
SELECT id FROM bot WHERE secret_sha256 = :sha256;
