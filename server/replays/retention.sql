-- name: measure_replays(limit)
WITH measured AS (
  UPDATE match SET replay_bytes = (
         SELECT coalesce(sum(pg_column_size(recording) + pg_column_size(log)
                             + coalesce(pg_column_size(debug_track), 0)), 0)
           FROM round WHERE match_id = id)
         + (SELECT coalesce(sum(octet_length(content)), 0) FROM match_memory WHERE match_id = id)
   WHERE id = ANY (ARRAY(SELECT id FROM match
                          WHERE ended_at IS NOT NULL AND pruned_at IS NULL AND NOT pinned
                            AND replay_bytes IS NULL
                          LIMIT :limit FOR NO KEY UPDATE SKIP LOCKED))
  RETURNING id
)
SELECT count(*) FROM measured;

-- name: prune_replays(ids)
-- The rounds of lost attempts go too.
WITH pruned AS (
  UPDATE match SET pruned_at = coalesce(pruned_at, now())
   WHERE id = ANY (ARRAY(SELECT id FROM match
                          WHERE id = ANY (ARRAY(SELECT jsonb_array_elements(:ids)::bigint))
                            AND ended_at IS NOT NULL AND NOT pinned
                            FOR NO KEY UPDATE SKIP LOCKED))
  RETURNING id
), emptied AS (
  UPDATE round SET recording = NULL, debug_track = NULL, log = '[]'
   WHERE match_id = ANY (ARRAY(TABLE pruned))
), forgotten AS (
  UPDATE match_memory SET content = NULL WHERE match_id = ANY (ARRAY(TABLE pruned))
)
SELECT count(*) FROM pruned;

-- name: list_due_replays(days, bytes, limit)
-- What is due depends only on what is newer, so two who prune at once cannot overdo it.
WITH prunable AS NOT MATERIALIZED (
  SELECT id, ended_at, replay_bytes FROM match
   WHERE ended_at IS NOT NULL AND pruned_at IS NULL AND NOT pinned
)
SELECT id FROM prunable
 WHERE ended_at <= greatest(now() - make_interval(days => :days::integer), (
       SELECT ended_at
         FROM (SELECT ended_at,
                      sum(replay_bytes) OVER (ORDER BY ended_at DESC ROWS UNBOUNDED PRECEDING)
                 FROM prunable WHERE :bytes IS NOT NULL) AS newer
        WHERE sum > :bytes ORDER BY ended_at DESC LIMIT 1))
 ORDER BY ended_at LIMIT :limit;

-- name: pin_replay(match_id, is_pinned)
UPDATE match SET pinned = :is_pinned
 WHERE id = :match_id AND (pruned_at IS NULL OR NOT :is_pinned) RETURNING id;
