-- name: add_script(match_id, script)
INSERT INTO match_script VALUES (:match_id, nullif(:script, 'null')) ON CONFLICT DO NOTHING;

-- name: add_start_data(match_id, ordinal, content)
INSERT INTO match_memory VALUES (:match_id, :ordinal, :content) ON CONFLICT DO NOTHING;

-- name: note_difference(match_id, attempt, round, turn)
UPDATE match SET differing_round = :round, differing_turn = :turn
 WHERE id = :match_id AND attempt = :attempt AND state = 'running';

-- name: read_script(match_id)
SELECT script, EXISTS (SELECT FROM match_memory WHERE match_id = :match_id AND content IS NULL)
       AS has_lost_data
  FROM match_script WHERE match_id = :match_id;

-- name: read_start_data(match_id)
SELECT ordinal, content FROM match_memory WHERE match_id = :match_id ORDER BY ordinal;

-- name: list_start_data(match_id)
SELECT ordinal AS entrant, translate(encode(content, 'base64'), E'\n', '') AS zip
  FROM match_memory WHERE match_id = :match_id ORDER BY ordinal;

-- name: read_original_round(match_id, round, turns, results)
SELECT recording, round.turns = :turns AND results = :results AS has_same_results
  FROM round JOIN match ON id = match_id AND match.attempt = round.attempt
 WHERE match_id = :match_id AND number = :round;

-- name: make_rerun(id, original_id)
-- It is no more public than the original. Saved data passes only to a version of the same bot.
WITH marked AS (
  UPDATE match SET rerun_of = original.id, private_to = coalesce(match.private_to, original.private_to)
    FROM match AS original WHERE match.id = :id AND original.id = :original_id
), scripted AS (
  INSERT INTO match_script SELECT :id, script FROM match_script WHERE match_id = :original_id
)
INSERT INTO match_memory
SELECT :id, data.ordinal, content
  FROM match_memory AS data
  JOIN entrant AS was USING (match_id, ordinal) JOIN bot AS earlier ON earlier.id = was.bot_id
  JOIN entrant AS now ON now.match_id = :id AND now.ordinal = data.ordinal
  JOIN bot AS later ON later.id = now.bot_id
 WHERE data.match_id = :original_id
   AND (later.name_key, later.owner_id) = (earlier.name_key, earlier.owner_id);
