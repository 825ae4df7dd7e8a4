-- name: claim_build(worker, lease_s, runtimes)
-- Accounts take turns. Builds of one name go in order, so that their versions are numbered so too.
UPDATE build SET state = 'running', attempt = attempt + 1, worker = :worker, started_at = now(),
                 lease_expires_at = now() + make_interval(secs => :lease_s)
 WHERE id = (
       SELECT id FROM build AS own
        WHERE ended_at IS NULL AND state = 'queued' AND :runtimes ?& runtimes
          AND NOT EXISTS (SELECT FROM build WHERE owner_id = own.owner_id AND id < own.id
                                              AND name = own.name AND ended_at IS NULL)
        ORDER BY (SELECT max(started_at) FROM build WHERE owner_id = own.owner_id) NULLS FIRST, id
        LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED)
RETURNING id, attempt, content, CASE WHEN runtimes <> '{}' THEN name END AS hosted_name;

-- name: store_jar(id, attempt, jar)
UPDATE build SET state = 'compiled', lease_expires_at = NULL, content = :jar
 WHERE id = :id AND attempt = :attempt AND state = 'running'
RETURNING id;

-- name: store_errors(id, attempt, problem, error, errors)
UPDATE build SET state = 'failed', lease_expires_at = NULL, content = NULL, ended_at = now(),
                 problem = :problem, error = :error, public_error = :error, errors = :errors
 WHERE id = :id AND attempt = :attempt AND state = 'running'
RETURNING id;

-- name: renew_lease(id, attempt, seconds)
UPDATE build SET lease_expires_at = now() + make_interval(secs => :seconds)
 WHERE id = :id AND attempt = :attempt AND state = 'running'
RETURNING id;

-- name: hand_back(id, attempt)
UPDATE build SET state = 'queued', lease_expires_at = NULL
 WHERE id = :id AND attempt = :attempt AND state = 'running'
RETURNING id;

-- name: lose_attempt(id, attempt, outcome, error, public_error, most)
WITH lost AS MATERIALIZED (
  SELECT id, cardinality(array_positions(losses, :outcome)) + 1 >= :most AS final FROM build
   WHERE ended_at IS NULL AND state = 'running'
     AND (id = :id AND attempt = :attempt OR :id IS NULL AND lease_expires_at < now())
   LIMIT 1 FOR NO KEY UPDATE
)
UPDATE build
   SET lease_expires_at = NULL, losses = losses || :outcome,
       state = CASE WHEN final THEN 'failed' ELSE 'queued' END,
       content = CASE WHEN NOT final THEN content END, ended_at = CASE WHEN final THEN now() END,
       problem = CASE WHEN final THEN 'server-error' END, error = CASE WHEN final THEN :error END,
       public_error = CASE WHEN final THEN coalesce(
         :public_error, 'the server could not build it; an admin can see why') END
  FROM lost WHERE build.id = lost.id
RETURNING build.id, attempt, worker;
