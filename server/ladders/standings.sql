-- name: list_history(ladder_id, bot_id, label)
-- A name alone stands for all of its versions.
SELECT taken_at AS time, bot_id, name, version, rank, aps, estimate, estimate_ci
  FROM rank_history JOIN bot ON bot.id = bot_id
 WHERE ladder_id = :ladder_id
   AND (bot.id = :bot_id OR name = :label OR name || ' ' || version = :label)
 ORDER BY taken_at, bot_id;

-- name: list_movers(ladder_id)
-- Since a day before the last point, or on a younger ladder since its first hour. A new version
-- moves from where the one that it replaced stood.
WITH times AS MATERIALIZED (
  SELECT bot_id, latest.rank, latest.hour, first.hour AS first_hour FROM ladder_entry AS entry,
         LATERAL (SELECT rank, hour FROM rank_history WHERE (ladder_id, bot_id) = (:ladder_id, entry.bot_id)
                   ORDER BY hour DESC LIMIT 1) AS latest,
         LATERAL (SELECT min(hour) AS hour FROM rank_history
                   WHERE (ladder_id, bot_id) = (:ladder_id, entry.bot_id)) AS first
   WHERE ladder_id = :ladder_id AND retired_at IS NULL
), since AS (
  SELECT greatest(max(hour) - interval '1 day', min(first_hour)) AS start FROM times
), replaced AS MATERIALIZED (
  SELECT replaced_by AS bot_id, max(bot_id) AS earlier_id FROM ladder_entry
   WHERE ladder_id = :ladder_id AND replaced_by IS NOT NULL GROUP BY 1
), moved AS (
  SELECT bot_id, rank,
         (SELECT past.rank FROM rank_history AS past
           WHERE past.ladder_id = :ladder_id AND past.hour <= start
             AND past.bot_id = CASE WHEN first_hour <= start THEN times.bot_id ELSE earlier_id END
           ORDER BY past.hour DESC LIMIT 1) AS earlier_rank
    FROM since, times LEFT JOIN replaced USING (bot_id)
)
SELECT bot_id, name, version, rank, earlier_rank FROM moved JOIN bot ON bot.id = bot_id
 WHERE earlier_rank IS DISTINCT FROM rank ORDER BY abs(earlier_rank - rank) DESC NULLS FIRST, rank;
