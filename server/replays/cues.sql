-- name: add_cue(match_id, round, kind, first, last, ms, caption, most)
INSERT INTO cue (match_id, round, kind, first_turn, last_turn, ms, caption)
SELECT :match_id, :round, :kind, :first, :last, :ms, :caption
  FROM cue WHERE match_id = :match_id HAVING count(*) < :most
RETURNING id, round, kind, first_turn AS "from", last_turn AS "to", ms, caption;

-- name: list_cues(match_id, round)
SELECT id, round, kind, first_turn AS "from", last_turn AS "to", ms, caption
  FROM cue WHERE match_id = :match_id AND (:round IS NULL OR round = :round) ORDER BY id;

-- name: delete_cue(match_id, id)
DELETE FROM cue WHERE match_id = :match_id AND id = :id RETURNING id;

-- name: count_turns(match_id, attempt, round)
SELECT turns::bigint FROM round WHERE match_id = :match_id AND attempt = :attempt AND number = :round;
