-- name: find_token(sha256, kind)
SELECT token.id, account_id, role = 'admin' AS is_admin, role = 'organiser' AS is_organiser,
       last_used_at > now() - interval '1 minute' AS used_lately
  FROM token JOIN account ON account.id = account_id
 WHERE sha256 = :sha256 AND kind = :kind AND NOT disabled
   AND (expires_at IS NULL OR expires_at > now());

-- name: note_token_use(id)
UPDATE token SET last_used_at = now() WHERE id = :id;

-- name: forget_old_sessions(account_id, kept)
-- Also counts the account's API tokens.
WITH stale AS (
  DELETE FROM token WHERE account_id = :account_id AND kind <> 'api' AND (
    expires_at < now() OR id IN (SELECT id FROM token
      WHERE account_id = :account_id AND kind <> 'api' ORDER BY id DESC OFFSET :kept))
) SELECT count(*) FROM token WHERE account_id = :account_id AND kind = 'api';

-- name: revoke_token(reader, id)
DELETE FROM token WHERE id = :id AND may_see(:reader, account_id) RETURNING id;

-- name: set_admin_token(sha256, replace, account_id)
-- ON CONFLICT guards only one of the two unique keys, so the lock has two such upserts take turns.
INSERT INTO token (account_id, name, sha256)
SELECT :account_id, 'admin', :sha256 FROM pg_advisory_xact_lock('token'::regclass::oid::bigint)
    ON CONFLICT ON CONSTRAINT token_name_unique
    DO UPDATE SET sha256 = :sha256, expires_at = NULL WHERE :replace RETURNING id;

-- name: add_token(account_id, kind, name, sha256, expires_at)
INSERT INTO token (account_id, kind, name, sha256, expires_at)
VALUES (:account_id, :kind, :name, :sha256, :expires_at)
RETURNING id, name, (SELECT name FROM account WHERE id = account_id) AS account, created_at,
          expires_at, last_used_at;

-- name: list_tokens(reader, after, limit)
SELECT id, name, (SELECT name FROM account WHERE id = account_id) AS account, created_at,
       expires_at, last_used_at
  FROM token WHERE kind = 'api' AND may_see(:reader, account_id) AND (:after IS NULL OR id < :after)
 ORDER BY id DESC LIMIT :limit;
