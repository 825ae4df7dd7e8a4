-- name: add_rumble_key(ladder_id, sha256, note)
WITH marked AS (UPDATE ladder SET shares_files = true WHERE id = :ladder_id)
INSERT INTO rumble_key (ladder_id, sha256, note) VALUES (:ladder_id, :sha256, :note)
RETURNING id, note, created_at, revoked_at;

-- name: list_rumble_keys(ladder_id, after, limit)
SELECT id, note, created_at, revoked_at FROM rumble_key
 WHERE ladder_id = :ladder_id AND (:after IS NULL OR id < :after) ORDER BY id DESC LIMIT :limit;

-- name: revoke_rumble_key(root_id, id)
UPDATE rumble_key SET revoked_at = coalesce(revoked_at, now())
 WHERE ladder_id = :root_id AND id = :id RETURNING id;

-- name: find_key(sha256)
SELECT id, ladder_id FROM rumble_key WHERE sha256 = :sha256 AND revoked_at IS NULL;
