-- name: list_rounds(match_id, attempt, played, after, limit)
-- The attempt and the rounds played are the summary's, so that what is read agrees with it.
SELECT number, turns, result.*
  FROM (SELECT number, turns, results FROM round
         WHERE match_id = :match_id AND attempt = :attempt AND number <= :played AND number > :after
         ORDER BY number LIMIT :limit) AS page,
       jsonb_populate_recordset(NULL::entrant, results) AS result
 ORDER BY number, ordinal;

-- name: read_recording(match_id, attempt, played, round)
SELECT recording FROM round
 WHERE match_id = :match_id AND attempt = :attempt AND number <= :played AND number = :round;

-- name: list_log(match_id, attempt, played, round, seats, after, limit)
-- A key has the round in its upper half, and the entry's place in that round in the lower.
SELECT (number::bigint << 32) + ordinality AS key, number AS round, turn, seat,
       CASE WHEN from_server THEN 'server' ELSE 'bot' END AS source, entry.text
  FROM round, ROWS FROM (jsonb_to_recordset(log)
       AS (turn integer, seat integer, from_server boolean, text text)) WITH ORDINALITY AS entry
 WHERE match_id = :match_id AND attempt = :attempt AND number <= :played
   AND (:round < 0 OR number = :round) AND :seats >> seat & 1 = 1
   AND number >= :after >> 32 AND (number::bigint << 32) + ordinality > :after
 ORDER BY number, ordinality LIMIT :limit;
