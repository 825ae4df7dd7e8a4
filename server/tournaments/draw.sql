-- name: list_rulings(tournament_id)
SELECT kind, entry_id, bout, meeting, to_jsonb(match_ids) AS match_ids FROM correction
 WHERE tournament_id = :tournament_id AND bout IS NOT NULL AND undone_at IS NULL ORDER BY id;
