-- name: has_fallback(tournament_id)
SELECT FROM tournament_entry
 WHERE tournament_id = :tournament_id AND fallback_id IS NOT NULL;

-- name: seed_tournament(tournament_id, bot_ids)
UPDATE tournament_entry SET seed = ordinality
  FROM jsonb_array_elements(:bot_ids) WITH ORDINALITY
 WHERE tournament_id = :tournament_id AND bot_id = value::bigint;

-- name: find_native_entry(tournament_id)
SELECT FROM tournament_entry JOIN bot ON bot.id IN (bot_id, fallback_id)
 WHERE tournament_id = :tournament_id AND kind <> 'classic';

-- name: set_rules(id, rules)
UPDATE tournament SET contest = :rules WHERE id = :id;

-- name: add_walkover(tournament_id, bout, winner_id)
INSERT INTO walkover VALUES (:tournament_id, :bout, :winner_id);

-- name: list_live()
-- Those that are running, or should be, or that have an entry on trial.
SELECT slug FROM tournament
 WHERE state = 'running'
    OR state = 'entering' AND (deadline <= now() OR EXISTS (
       SELECT FROM tournament_entry WHERE tournament_id = tournament.id AND on_trial));
