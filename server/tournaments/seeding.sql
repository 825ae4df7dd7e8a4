-- name: seed_tournament(tournament_id, bot_ids)
UPDATE tournament_entry SET seed = ordinality
  FROM jsonb_array_elements(:bot_ids) WITH ORDINALITY
 WHERE tournament_id = :tournament_id AND bot_id = value::bigint;
