-- name: check_claim(account_id, folded_name, is_package)
SELECT EXISTS (SELECT FROM claimable_names(:folded_name, :is_package)) AS has_names,
       (SELECT count(*) FROM claim WHERE account_id = :account_id AND state = 'pending') AS pending;

-- name: add_claim(account_id, name, folded_name, is_package, note)
INSERT INTO claim (account_id, name, folded_name, is_package, note)
VALUES (:account_id, :name, :folded_name, :is_package, :note)
    ON CONFLICT (account_id, folded_name, is_package) WHERE state = 'pending'
    DO UPDATE SET note = :note
RETURNING id;

-- name: list_claims(reader, id, state, after, limit)
SELECT claim.id, account.name AS account, CASE WHEN NOT is_package THEN claim.name END AS name,
       CASE WHEN is_package THEN claim.name END AS package, note, state,
       to_jsonb(CASE state WHEN 'pending'
                THEN ARRAY(SELECT name FROM claimable_names(folded_name, is_package) ORDER BY 1)
                ELSE given END) AS names,
       claim.created_at, decided_at
  FROM claim JOIN account ON account.id = account_id
 WHERE may_see(:reader, account_id) AND (:id IS NULL OR claim.id = :id)
   AND (:state IS NULL OR state = :state) AND (:after IS NULL OR claim.id < :after)
 ORDER BY claim.id DESC LIMIT :limit;

-- name: lock_claim(id)
SELECT state FROM claim WHERE id = :id FOR NO KEY UPDATE;

-- name: decide_claim(id, state)
UPDATE claim SET state = :state, decided_at = now() WHERE id = :id;

-- name: lock_claimed_names(id)
SELECT FROM bot_name
 WHERE name_key IN (SELECT name_key FROM claim, claimable_names(folded_name, is_package)
                     WHERE id = :id)
 ORDER BY name_key FOR NO KEY UPDATE;

-- name: give_claimed_names(id)
-- The admins' public versions go along, since they are the author's work. One stays behind if the
-- author has a private bot of the same version.
WITH claimed AS (
  SELECT name_key, covered.name, account_id
    FROM claim, claimable_names(folded_name, is_package) AS covered WHERE id = :id
), held AS (
  UPDATE bot_name SET holder_id = account_id FROM claimed WHERE bot_name.name_key = claimed.name_key
), moved AS (
  UPDATE bot AS theirs SET owner_id = account_id FROM claimed
   WHERE theirs.name_key = claimed.name_key AND NOT private
     AND owner_id IN (SELECT id FROM account WHERE role = 'admin')
     AND NOT EXISTS (SELECT FROM bot
                      WHERE (name, version, owner_id) = (theirs.name, theirs.version, account_id))
)
UPDATE claim SET given = ARRAY(SELECT name FROM claimed ORDER BY 1)
 WHERE id = :id AND EXISTS (TABLE claimed) RETURNING id;
