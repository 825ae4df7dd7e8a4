-- name: add_tournament(slug, format, rules, matches_per_bout, seeding, ladder_id)
INSERT INTO tournament (slug, title, format, contest, matches_per_bout, seeding, ladder_id)
VALUES (:slug, :slug, :format, :rules, :matches_per_bout, :seeding, :ladder_id)
    ON CONFLICT DO NOTHING RETURNING id;

-- name: change_tournament(id, changes)
UPDATE tournament SET (title, description, open, state, winner_id) = (
         SELECT title, description, open, state, winner_id
           FROM jsonb_populate_record(tournament, jsonb_strip_nulls(:changes))),
       deadline = (jsonb_populate_record(tournament, :changes)).deadline, changed_at = now(),
       ended_at = CASE WHEN :changes ->> 'state' IN ('finished', 'cancelled') THEN now()
                       ELSE ended_at END
 WHERE id = :id;

-- name: apply_trials(tournament_id, is_entering)
WITH tried AS MATERIALIZED (
  SELECT id, bot_id, CASE WHEN failed THEN coalesce(fallback_id, bot_id) ELSE bot_id END
         AS next_id, failed AND fallback_id IS NULL AND :is_entering AS is_withdrawn
    FROM tournament_entry JOIN ended_trial USING (bot_id)
   WHERE tournament_id = :tournament_id AND on_trial
), withdrawn AS (
  DELETE FROM tournament_entry WHERE id IN (SELECT id FROM tried WHERE is_withdrawn)
), kept AS (
  UPDATE tournament_entry SET bot_id = next_id, on_trial = false, fallback_id = NULL
    FROM tried WHERE tournament_entry.id = tried.id AND NOT is_withdrawn
), awarded AS (
  UPDATE walkover SET winner_id = next_id FROM tried
   WHERE tournament_id = :tournament_id AND winner_id = bot_id
) UPDATE tournament SET changed_at = now() WHERE id = :tournament_id AND EXISTS (TABLE tried);

-- name: list_entries(tournament_id)
SELECT bot_id, bot.name, version, seed, account.name AS owner,
       entered_at, on_trial
  FROM tournament_entry JOIN bot ON bot.id = bot_id JOIN account ON account.id = owner_id
 WHERE tournament_id = :tournament_id ORDER BY seed, tournament_entry.id;

-- name: get_tournament(slug)
SELECT *, deadline <= now() AS is_past_deadline FROM tournament WHERE slug = :slug;

-- name: hold_seeding_ladder(slug)
SELECT FROM ladder WHERE id = (SELECT ladder_id FROM tournament WHERE slug = :slug) FOR KEY SHARE;

-- name: lock_tournament(slug)
SELECT FROM tournament WHERE slug = :slug FOR NO KEY UPDATE;
