-- name: find_account(name, email)
SELECT id, disabled, role = 'admin' AS is_admin,
       coalesce(password_hash, '') AS hash FROM account
 WHERE (name = lower(:name COLLATE "C") OR email = :email) AND NOT erased;

-- name: add_account(name)
INSERT INTO account (name, role) VALUES (:name, 'author')
    ON CONFLICT DO NOTHING RETURNING id;

-- name: change_account(id, changes)
-- Fields that the changes leave out stay as they are.
UPDATE account SET (role, disabled, password_hash, quota_bots, quota_storage_mb,
                    quota_matches, display_name, email) = (
  SELECT coalesce(new.role, account.role), coalesce(new.disabled, account.disabled),
         new.password_hash, new.quota_bots, new.quota_storage_mb, new.quota_matches,
         nullif(new.display_name, ''), nullif(new.email, '')
    FROM jsonb_populate_record(account, :changes) AS new) WHERE id = :id;

-- name: list_accounts(id, usual_bots, usual_storage_mb, usual_matches, after, limit)
-- The usual quotas stand in for those that are not set. An admin has none.
SELECT id, name, display_name, email, role, disabled, password_hash IS NOT NULL AS has_password,
       CASE WHEN role <> 'admin' THEN coalesce(quota_bots, :usual_bots) END AS quota_bots,
       CASE WHEN role <> 'admin' THEN coalesce(quota_storage_mb, :usual_storage_mb) END
       AS quota_storage_mb,
       CASE WHEN role <> 'admin' THEN coalesce(quota_matches, :usual_matches) END AS quota_matches,
       used.*,
       (SELECT count(*) FROM match WHERE share_id = account.share_id
                                     AND state IN ('queued', 'running')) AS used_matches,
       created_at
  FROM account, LATERAL (
       SELECT count(*) AS used_bots, coalesce(sum(size), 0) AS used_storage_bytes
         FROM (SELECT octet_length(content) FROM bot LEFT JOIN upload USING (sha256)
                WHERE owner_id = account.id
               UNION ALL -- the bots that are being built
               SELECT octet_length(content) FROM build WHERE owner_id = account.id AND ended_at IS NULL
              ) AS owned (size)) AS used
 WHERE (id = :id OR :id IS NULL AND NOT erased) AND (:after IS NULL OR id < :after)
 ORDER BY id DESC LIMIT :limit;

-- name: lock_accounts(one, other)
SELECT FROM account WHERE id IN (:one, :other) ORDER BY id FOR NO KEY UPDATE;

-- name: end_sessions(account_id, kept_id)
DELETE FROM token WHERE account_id = :account_id AND kind <> 'api' AND id <> :kept_id;

-- name: list_audit(account, after, limit, search)
SELECT audit.id, name AS account, method, path, request, location, audit.created_at
  FROM audit JOIN account ON account.id = account_id
 WHERE (:account IS NULL OR name = :account) AND (:after IS NULL OR audit.id < :after)
   AND (:search IS NULL OR strpos(lower(concat_ws(' ', path, request, location)), lower(:search)) > 0)
 ORDER BY audit.id DESC LIMIT :limit;
