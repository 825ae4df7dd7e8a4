-- name: list_changed_entries(ladder_id, since)
SELECT bot_id, name, version, retired_at IS NULL AS active
  FROM ladder_entry JOIN bot ON bot.id = bot_id
 WHERE ladder_id = :ladder_id AND revision > :since ORDER BY entered_at, bot_id;

-- name: list_changed_pairings(root_id, since)
SELECT * FROM pairing WHERE ladder_id = :root_id AND revision > :since;

-- name: read_pairings(root_id, bot_id)
SELECT low_id + high_id - :bot_id AS rival_id, * FROM pairing WHERE battles > 0
   AND (ladder_id = :root_id AND low_id = :bot_id OR ladder_id = :root_id AND high_id = :bot_id)
 ORDER BY rival_id;

-- name: find_predecessors(ladder_id, root_id, bot_ids)
-- An import brings old versions in after the active one, so a retired one counts whenever it came.
SELECT DISTINCT ON (own.bot_id) own.bot_id, earlier.bot_id AS predecessor_id
  FROM ladder_entry AS own JOIN bot ON bot.id = own.bot_id
  JOIN bot AS other ON other.name_key = bot.name_key AND other.id <> bot.id
  JOIN ladder_entry AS earlier ON (earlier.ladder_id, earlier.bot_id) = (:ladder_id, other.id),
       LATERAL (SELECT count(*) AS pairings, max(latest_at) AS latest_at FROM (
                SELECT latest_at FROM pairing
                 WHERE battles > 0 AND (ladder_id = :root_id AND low_id = other.id
                                        OR ladder_id = :root_id AND high_id = other.id)) AS met) AS record
 WHERE own.ladder_id = :ladder_id
   AND own.bot_id = ANY (ARRAY(SELECT jsonb_array_elements(:bot_ids)::bigint)) AND pairings > 0
   AND (own.retired_at IS NULL AND earlier.retired_at IS NOT NULL
        OR (earlier.entered_at, earlier.bot_id) < (own.entered_at, own.bot_id)
           AND (own.retired_at IS NULL OR earlier.retired_at IS NOT NULL))
 ORDER BY own.bot_id, pairings < 10, latest_at DESC, earlier.bot_id DESC;
