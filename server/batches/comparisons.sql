-- name: list_running()
SELECT batch_id FROM comparison WHERE state = 'running';

-- name: count_running(owner_id)
SELECT count(*) FROM comparison JOIN batch ON id = batch_id
 WHERE state = 'running' AND owner_id = :owner_id;
