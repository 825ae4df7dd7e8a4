-- name: list_seats(match_id)
SELECT value AS "...", ordinal AS side, kind = 'classic' AS classic, author,
       CASE WHEN team THEN name END AS team_name, version AS team_version
  FROM entrant JOIN bot ON bot.id = bot_id, jsonb_array_elements(members) WITH ORDINALITY
 WHERE match_id = :match_id ORDER BY ordinal, ordinality;
