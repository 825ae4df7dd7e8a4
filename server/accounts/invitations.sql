-- name: add_invitation(sha256, note, expires_at)
INSERT INTO invitation (sha256, note, expires_at) VALUES (:sha256, :note, :expires_at)
RETURNING id, note, NULL::text AS used_by, created_at, expires_at;

-- name: delete_invitation(id)
DELETE FROM invitation WHERE id = :id RETURNING id;

-- name: list_invitations(after, limit)
SELECT id, note, (SELECT name FROM account WHERE id = used_by) AS used_by, created_at, expires_at
  FROM invitation WHERE :after IS NULL OR id < :after ORDER BY id DESC LIMIT :limit;
