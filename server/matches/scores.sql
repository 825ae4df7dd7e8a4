-- name: read_scores(batch_id, tournament_id)
SELECT id, step, meeting, state, ordinal, bot_id, score, firsts,
       rank = 1 AND count(*) FILTER (WHERE rank = 1) OVER (PARTITION BY id) = 1 AS is_winner
  FROM match JOIN entrant ON match_id = id
 WHERE batch_id = :batch_id OR tournament_id = :tournament_id ORDER BY step, id, ordinal;
