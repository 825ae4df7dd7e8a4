-- name: add_stats(match_id, sums, details)
INSERT INTO match_stats VALUES (:match_id, :sums, :details) ON CONFLICT DO NOTHING;

-- name: read_stats(match_id, wants_details)
SELECT sums, CASE WHEN :wants_details THEN details END AS details
  FROM match_stats WHERE match_id = :match_id;
