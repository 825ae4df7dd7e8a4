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

-- name: add_chart_points(ladder_id, root_id, revision, rest_s, points)
-- It notes the news in them too. A rank is news if its version was. A leader needs a margin over
-- the last one, or two close rivals would be news with every result.
WITH due AS (
  UPDATE ladder SET charted_revision = :revision,
                    chart_rests_until = now() + make_interval(secs => :rest_s)
   WHERE id = :ladder_id AND charted_revision < :revision RETURNING id
), points AS (
  SELECT *, lead(bot_id) OVER (ORDER BY rank) AS next_id
    FROM jsonb_to_recordset(:points)
         AS (bot_id bigint, rank integer, aps float8, estimate float8, estimate_ci float8, provisional boolean)
), last_leader AS (
  SELECT (SELECT bot_id FROM news WHERE ladder_id = :ladder_id AND type = 'ladder.leader'
           ORDER BY id DESC LIMIT 1) AS leader_id
), noted AS (
  INSERT INTO news (ladder_id, type, bot_id, rival_id, rank, estimate)
  SELECT id, 'ladder.settled', bot_id, next_id, rank, estimate FROM due, points
   WHERE NOT provisional
     AND bot_id IN (SELECT bot_id FROM news WHERE ladder_id = :root_id AND type = 'ladder.version'
                    EXCEPT SELECT bot_id FROM news WHERE ladder_id = :ladder_id AND type = 'ladder.settled')
  UNION ALL
  SELECT id, 'ladder.leader', bot_id, leader_id, rank, estimate FROM due, last_leader, points AS top
   WHERE rank = 1 AND NOT provisional
     AND NOT EXISTS (SELECT FROM points WHERE bot_id = leader_id AND estimate > top.estimate - 0.1)
      ON CONFLICT DO NOTHING
) INSERT INTO rank_history (ladder_id, bot_id, hour, taken_at, rank, aps, estimate,
                           estimate_ci)
  SELECT id, bot_id, date_trunc('hour', now(), 'UTC'), now(), rank, aps, estimate, estimate_ci
    FROM due, points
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
