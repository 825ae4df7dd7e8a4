-- name: find_member(account_id, tournament_id)
SELECT WHERE is_member(:account_id, :tournament_id);
