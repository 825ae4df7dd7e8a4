-- name: add_invitation(sha256, note, expires_at, tournament_id)
INSERT INTO invitation (sha256, note, expires_at, tournament_id)
VALUES (:sha256, :note, :expires_at, :tournament_id)
RETURNING id, note, NULL::text AS used_by, created_at, expires_at;

-- name: delete_invitation(id, tournament_id)
DELETE FROM invitation WHERE id = :id AND tournament_id IS NOT DISTINCT FROM :tournament_id
RETURNING id;

-- name: list_invitations(tournament_id, after, limit)
SELECT id, note, (SELECT name FROM account WHERE id = used_by) AS used_by, created_at, expires_at
  FROM invitation
 WHERE tournament_id IS NOT DISTINCT FROM :tournament_id AND (:after IS NULL OR id < :after)
 ORDER BY id DESC LIMIT :limit;

-- name: use_invitation(sha256, account_id, tournament_id)
-- Gives the number of its tournament's other members.
WITH used AS (
  UPDATE invitation SET used_by = CASE WHEN tournament_id IS NULL THEN :account_id END
   WHERE sha256 = :sha256 AND used_by IS NULL AND expires_at > now()
     AND (:tournament_id IS NULL OR tournament_id = :tournament_id)
  RETURNING tournament_id
), joined AS (
  INSERT INTO member SELECT tournament_id, :account_id FROM used WHERE tournament_id IS NOT NULL
      ON CONFLICT DO NOTHING
)
SELECT (SELECT count(*) FROM member
         WHERE tournament_id = used.tournament_id AND account_id <> :account_id) AS others
  FROM used;
