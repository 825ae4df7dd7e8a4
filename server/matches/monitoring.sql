-- name: read_gauges()
SELECT *, pg_database_size(current_database()) AS tankard_database_bytes
  FROM (SELECT count(*) AS tankard_queue_depth,
               extract(epoch FROM now() - min(created_at))::bigint AS tankard_queue_oldest_seconds
          FROM match WHERE state = 'queued') AS queued,
       (SELECT count(*) AS tankard_matches_running FROM match WHERE state = 'running') AS running,
       (SELECT count(*) FILTER (WHERE state = 'finished') AS tankard_matches_finished_recently,
               count(*) FILTER (WHERE state = 'failed') AS tankard_matches_failed_recently
          FROM match WHERE ended_at > now() - interval '5 minutes') AS ended,
       (SELECT count(*) AS tankard_workers, sum(slots) AS tankard_worker_slots
          FROM live_worker) AS workers;

-- name: list_workers()
SELECT name, version, sandbox, slots, started_at, seen_at,
       to_jsonb(ARRAY(SELECT jsonb_object_keys(runtimes) ORDER BY 1)) AS runtimes,
       to_jsonb(ARRAY(SELECT id FROM match JOIN attempt ON match_id = id AND number = match.attempt
                       WHERE state = 'running' AND attempt.worker = name ORDER BY id)) AS match_ids
  FROM live_worker ORDER BY name;

-- name: list_busy_shares()
SELECT kind, name, queued, running
  FROM (SELECT share_id, count(*) FILTER (WHERE state = 'queued') AS queued,
               count(*) FILTER (WHERE state = 'running') AS running
          FROM match WHERE state IN ('queued', 'running') GROUP BY share_id) AS counts
  JOIN (SELECT 'account' AS kind, name, share_id FROM account
        UNION ALL SELECT 'ladder', slug, share_id FROM ladder
        UNION ALL SELECT 'tournament', slug, share_id FROM tournament) AS holders USING (share_id)
 ORDER BY kind, name;
