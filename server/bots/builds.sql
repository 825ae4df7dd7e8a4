-- name: forget_old_builds()
DELETE FROM build WHERE id IN (SELECT id FROM build WHERE ended_at < now() - interval '7 days'
                                LIMIT 100 FOR UPDATE SKIP LOCKED);

-- name: add_build(owner_id, name, content, fingerprint, privacy, wants_trial, runtimes, most)
INSERT INTO build (owner_id, name, content, fingerprint, privacy, wants_trial, runtimes)
SELECT :owner_id, :name, :content, :fingerprint, :privacy, :wants_trial,
       ARRAY(SELECT jsonb_array_elements_text(:runtimes))
 WHERE (SELECT count(*) FROM build WHERE owner_id = :owner_id AND ended_at IS NULL) < :most
RETURNING id;

-- name: list_builds(reader, id)
SELECT build.id, build.name, account.name AS owner,
       CASE state WHEN 'compiled' THEN 'running' ELSE state END AS state, attempt, bot_id, made_bot,
       'urn:tankard:problem:' || problem AS problem,
       CASE WHEN :reader IS NULL THEN error ELSE public_error END AS error, errors,
       build.created_at, ended_at
  FROM build JOIN account ON account.id = owner_id
 WHERE build.id = :id AND may_see(:reader, owner_id);

-- name: has_build_ended(id)
SELECT WHERE NOT EXISTS (SELECT FROM build WHERE id = :id AND ended_at IS NULL);

-- name: list_compiled()
SELECT id FROM build WHERE ended_at IS NULL AND state = 'compiled' ORDER BY id;

-- name: lock_compiled(id)
-- The account's lock comes first in the order, and this takes both.
SELECT build.id, owner_id, role = 'admin' AS is_admin, disabled, build.name, content, fingerprint,
       privacy, wants_trial
  FROM account JOIN build ON owner_id = account.id
 WHERE build.id = :id AND state = 'compiled' AND length(fingerprint) = 32
   FOR NO KEY UPDATE OF account, build;

-- name: finish_build(id, bot_id, made_bot)
UPDATE build SET state = 'finished', content = NULL, bot_id = :bot_id, made_bot = :made_bot,
                 ended_at = now()
 WHERE id = :id;

-- name: refuse_build(id, problem, error)
UPDATE build SET state = 'failed', content = NULL, problem = :problem, error = :error,
                 public_error = :error, ended_at = now()
 WHERE id = :id AND state = 'compiled';
