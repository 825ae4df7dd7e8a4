-- name: list_walkovers(tournament_id)
SELECT bout, winner_id FROM walkover WHERE tournament_id = :tournament_id;
