-- name: list_history(ladder_id, bot_id, label)
-- A name alone stands for all of its versions.
SELECT taken_at AS time, bot_id, name, version, rank, aps, estimate, estimate_ci
  FROM rank_history JOIN bot ON bot.id = bot_id
 WHERE ladder_id = :ladder_id
   AND (bot.id = :bot_id OR name = :label OR name || ' ' || version = :label)
 ORDER BY taken_at, bot_id;
