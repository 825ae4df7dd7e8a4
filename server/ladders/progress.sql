-- name: list_rivals_in_order(root_id, ladder_id, bot_id)
-- Imported pairings share their moment, and come by name; a hash keeps that from skewing the curve.
SELECT rival_id
  FROM (SELECT low_id + high_id - :bot_id AS rival_id, min(recorded_at) AS met_at FROM result
         WHERE voids = 0 AND (ladder_id = :root_id AND low_id = :bot_id
                              OR ladder_id = :root_id AND high_id = :bot_id)
         GROUP BY 1) AS met
  JOIN ladder_entry ON bot_id = rival_id AND ladder_id = :ladder_id AND retired_at IS NULL
 ORDER BY met_at, hashint8(rival_id);

-- name: name_bot(id)
SELECT id AS bot_id, name, version FROM bot WHERE id = :id;
