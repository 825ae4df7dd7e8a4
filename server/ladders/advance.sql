-- name: list_pending(ladder_id)
SELECT state, NOT isfinite(queue_time) AS is_debut, to_jsonb(focus_ids) AS focus_ids,
       to_jsonb(ARRAY(SELECT bot_id FROM entrant WHERE match_id = match.id ORDER BY ordinal))
       AS bot_ids
  FROM match
 WHERE share_id = (SELECT share_id FROM ladder WHERE id = :ladder_id)
       AND state IN ('queued', 'running')
    OR ladder_id = :ladder_id AND state = 'failed' AND ended_at > now() - interval '10 minutes';

-- name: thin_history(ladder_id)
-- After a week, only the last point of each day is kept.
WITH old AS (
  SELECT ladder_id, bot_id, hour,
         hour = max(hour) OVER (PARTITION BY bot_id, date_trunc('day', hour, 'UTC')) AS last
    FROM rank_history
   WHERE ladder_id = :ladder_id AND NOT thinned
     AND hour < date_trunc('day', now() - interval '7 days', 'UTC')
), dropped AS (
  DELETE FROM rank_history WHERE (ladder_id, bot_id, hour, false) IN (TABLE old)
)
UPDATE rank_history SET thinned = true WHERE (ladder_id, bot_id, hour, true) IN (TABLE old);

-- name: add_chart_points(ladder_id, revision, rest_s, points)
WITH due AS (
  UPDATE ladder SET charted_revision = :revision,
                    chart_rests_until = now() + make_interval(secs => :rest_s)
   WHERE id = :ladder_id AND charted_revision < :revision RETURNING id
) INSERT INTO rank_history (ladder_id, bot_id, hour, taken_at, rank, aps, estimate,
                           estimate_ci)
  SELECT id, bot_id, date_trunc('hour', now(), 'UTC'), now(), rank, aps, estimate, estimate_ci
    FROM due, jsonb_populate_recordset(NULL::rank_history, :points)
      ON CONFLICT ON CONSTRAINT rank_history_key
      DO UPDATE SET taken_at = now(), rank = excluded.rank, aps = excluded.aps,
                    estimate = excluded.estimate, estimate_ci = excluded.estimate_ci;

-- name: set_activity(root_id, activity)
UPDATE ladder SET activity = :activity WHERE id = :root_id AND activity <> :activity;

-- name: mark_as_fed(root_id, feeder)
-- It outlasts two sweeps, and is not written for each result.
UPDATE ladder SET fed_by = :feeder, fed_until = now() + interval '12 seconds'
 WHERE id = :root_id AND (fed_by <> :feeder OR fed_until < now() + interval '9 seconds');

-- name: list_playable(ladder_id, paused, team_size)
-- The active bots that have a file or are online, and have not been in three failed matches lately.
SELECT bot_id FROM ladder_entry JOIN bot ON bot.id = bot_id
 WHERE ladder_id = :ladder_id AND retired_at IS NULL AND NOT :paused
   AND (sha256 IS NOT NULL OR online_until > now()) AND jsonb_array_length(members) <= :team_size
EXCEPT
SELECT bot_id FROM match JOIN entrant ON match_id = id
 WHERE ladder_id = :ladder_id AND state = 'failed' AND ended_at > now() - interval '10 minutes'
 GROUP BY bot_id HAVING count(*) >= 3
ORDER BY bot_id;

-- name: list_ladders()
SELECT slug FROM ladder ORDER BY id;
