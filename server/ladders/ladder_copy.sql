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
