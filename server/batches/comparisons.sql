-- name: list_undecided()
SELECT batch_id FROM comparison WHERE state IN ('running', 'finished') AND verdict IS NULL;

-- name: note_verdict(batch_id, verdict)
UPDATE comparison SET verdict = :verdict
 WHERE batch_id = :batch_id AND state IN ('running', 'finished');

-- name: count_running(owner_id)
SELECT count(*) FROM comparison JOIN batch ON id = batch_id
 WHERE state = 'running' AND owner_id = :owner_id;
