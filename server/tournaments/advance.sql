-- name: has_fallback(tournament_id)
SELECT FROM tournament_entry
 WHERE tournament_id = :tournament_id AND fallback_id IS NOT NULL;

-- name: find_native_bot(tournament_id)
SELECT FROM bot
 WHERE kind <> 'classic' AND id IN (
       SELECT unnest(ARRAY[bot_id, fallback_id]) FROM tournament_entry WHERE tournament_id = :tournament_id
       UNION SELECT bot_id FROM reference_bot WHERE tournament_id = :tournament_id);

-- name: list_lacking_grades(tournament_id, wanted, most_failures)
-- For each entry and reference bot whose matches are not all over, how many are yet to be queued.
WITH graded AS (
  SELECT own.bot_id, other.bot_id AS reference_id,
         count(*) FILTER (WHERE state = 'finished') AS finished,
         count(*) FILTER (WHERE state IN ('queued', 'running')) AS in_hand,
         count(*) FILTER (WHERE state = 'failed') AS failed
    FROM match JOIN entrant AS own ON (own.match_id, own.ordinal) = (id, 0)
    JOIN entrant AS other ON (other.match_id, other.ordinal) = (id, 1)
   WHERE tournament_id = :tournament_id AND step = 0 GROUP BY 1, 2
)
SELECT entry.bot_id, reference.bot_id AS reference_id,
       :wanted - coalesce(finished + in_hand, 0) AS lacking
  FROM tournament_entry AS entry JOIN reference_bot AS reference USING (tournament_id)
  LEFT JOIN graded ON (graded.bot_id, reference_id) = (entry.bot_id, reference.bot_id)
 WHERE tournament_id = :tournament_id AND entry.bot_id <> reference.bot_id
   AND coalesce(finished, 0) < :wanted AND coalesce(failed, 0) < :most_failures
 ORDER BY entry.id, reference.bot_id;

-- name: show_matches(tournament_id, ids)
UPDATE match SET private_to = CASE WHEN members_only THEN organiser_id END,
                 audience_id = CASE WHEN members_only THEN tournament.id END
  FROM tournament
 WHERE tournament.id = :tournament_id AND match.id IN (
       SELECT id FROM match
        WHERE id IN (SELECT jsonb_array_elements(:ids)::bigint)
          AND private_to IS NOT NULL AND audience_id IS NULL
        ORDER BY id FOR NO KEY UPDATE);

-- name: list_live()
-- Those that are running, or should be, or that have an entry on trial.
SELECT slug FROM tournament
 WHERE state = 'running' OR state = 'entering' AND deadline <= now()
    OR state = 'entering' AND EXISTS (
       SELECT FROM tournament_entry WHERE tournament_id = tournament.id AND on_trial);
