-- name: read_backdrop(match_id, size_limit)
SELECT substr(content, 1, :size_limit::integer) AS content
  FROM backdrop JOIN match USING (ladder_id) WHERE id = :match_id;

-- name: read_debug_track(match_id, attempt, round)
SELECT debug_track FROM round WHERE match_id = :match_id AND attempt = :attempt AND number = :round;
