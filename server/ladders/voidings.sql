-- name: count_voiding(voiding_id, ladder_id, sign)
WITH woken AS (
  UPDATE ladder SET activity = 'playing' WHERE id = :ladder_id AND activity = 'idle'
) UPDATE result SET voids = voids + :sign FROM voided_result
   WHERE voiding_id = :voiding_id AND id = result_id AND ladder_id = :ladder_id;

-- name: list_voidings(id, after, limit)
SELECT voiding.id, criteria, reason, results, name AS account,
       voiding.created_at, undone_at
  FROM voiding JOIN account ON account.id = account_id
 WHERE (:id IS NULL OR voiding.id = :id)
   AND (:after IS NULL OR voiding.id < :after) ORDER BY 1 DESC LIMIT :limit;

-- name: list_ladders_of_voiding(voiding_id)
SELECT DISTINCT ladder_id FROM voided_result JOIN result ON id = result_id
 WHERE voiding_id = :voiding_id ORDER BY ladder_id;

-- name: lock_ladders(id)
SELECT FROM ladder WHERE parent_id IS NULL AND (:id IS NULL OR id = :id)
 ORDER BY id FOR NO KEY UPDATE;

-- name: add_voiding(ladder_id, match_id, key_id, worker, from, to, client, criteria, reason, account_id, is_dry, bot_id, bot_label, is_imported)
WITH chosen AS MATERIALIZED (
  SELECT id FROM result
   WHERE (:ladder_id IS NULL OR ladder_id = :ladder_id)
     AND (:match_id IS NULL OR match_id = :match_id) AND (:key_id IS NULL OR key_id = :key_id)
     AND (:client IS NULL OR client = :client) AND (imported OR NOT :is_imported)
     AND (:bot_id IS NULL AND :bot_label IS NULL
          OR ARRAY[low_id, high_id] && (SELECT bots_labelled(:bot_label) || :bot_id))
     AND (:from IS NULL OR recorded_at >= :from) AND (:to IS NULL OR recorded_at < :to)
     AND (:worker IS NULL OR EXISTS (
          SELECT FROM match JOIN attempt ON attempt.match_id = id AND number = match.attempt
           WHERE id = result.match_id AND :worker IN (worker, split_part(worker, ':', 1)) OFFSET 0))
), added AS (
  INSERT INTO voiding (criteria, reason, account_id, results)
  SELECT :criteria, :reason, :account_id, count(*) FROM chosen HAVING count(*) > 0 AND NOT :is_dry
  RETURNING id
), held AS (
  INSERT INTO voided_result SELECT chosen.id, added.id FROM chosen, added
), forgotten AS ( -- so that the next import fetches everything again
  DELETE FROM imported_bot USING added, ladder
   WHERE :is_imported AND ladder.id = ladder_id
     AND (:ladder_id IS NULL OR :ladder_id IN (ladder.id, parent_id))
)
SELECT count(*), (SELECT id FROM added) FROM chosen;

-- name: undo_voiding(id)
UPDATE voiding SET undone_at = now() WHERE id = :id AND undone_at IS NULL RETURNING id;
