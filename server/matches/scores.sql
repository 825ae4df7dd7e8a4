-- name: read_scores(batch_id, tournament_id)
SELECT id, step, state, ordinal, bot_id, rank, score, firsts
  FROM match JOIN entrant ON match_id = id
 WHERE batch_id = :batch_id OR tournament_id = :tournament_id ORDER BY step, id, ordinal;
