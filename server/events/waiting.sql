-- name: has_match_ended(id)
SELECT WHERE NOT EXISTS (SELECT FROM match WHERE id = :id AND ended_at IS NULL);
