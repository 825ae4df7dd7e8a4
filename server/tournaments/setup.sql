-- name: add_tournament(slug, organiser_id, format, rules, matches_per_bout, heats, playoff, seeding, ladder_id, sealed, members_only)
INSERT INTO tournament (slug, title, organiser_id, format, contest, matches_per_bout, heats, playoff,
                        seeding, ladder_id, sealed, members_only)
VALUES (:slug, :slug, :organiser_id, :format, :rules, :matches_per_bout, :heats, :playoff,
        :seeding, :ladder_id, :sealed, :members_only)
    ON CONFLICT DO NOTHING RETURNING id;

-- name: set_reference_bots(tournament_id, ids)
WITH wanted AS (
  SELECT DISTINCT jsonb_array_elements(:ids)::bigint AS bot_id
), dropped AS (
  DELETE FROM reference_bot WHERE tournament_id = :tournament_id AND bot_id NOT IN (TABLE wanted)
)
INSERT INTO reference_bot SELECT :tournament_id, bot_id FROM wanted ON CONFLICT DO NOTHING;

-- name: add_rehearsal(id)
-- Where there are too few entries, the reference bots stand in.
WITH added AS (
  INSERT INTO tournament (slug, title, description, organiser_id, format, contest, matches_per_bout,
                          heats, playoff, seeding, ladder_id, sealed, reveal, revealed_bouts,
                          members_only, rehearsal)
  SELECT left(slug, 40) || '-rehearsal-' || left(md5(random()::text), 6), title, description,
         organiser_id, format, contest, matches_per_bout, heats, playoff, seeding, ladder_id, true,
         reveal, CASE WHEN reveal = 'by-hand' THEN 0 END, true, true
    FROM tournament WHERE id = :id RETURNING id, slug
), entries AS (
  SELECT id AS position, coalesce(fallback_id, bot_id) AS bot_id, seed
    FROM tournament_entry WHERE tournament_id = :id
), entered AS (
  INSERT INTO tournament_entry (tournament_id, bot_id, seed)
  SELECT added.id, bot_id, seed FROM added, (
         TABLE entries UNION ALL
         SELECT NULL, bot_id, NULL FROM reference_bot
          WHERE tournament_id = :id AND (SELECT count(*) FROM entries) < 2
            AND bot_id NOT IN (SELECT bot_id FROM entries)) AS cast_of_bots
   ORDER BY position
), named AS (
  INSERT INTO reference_bot SELECT added.id, bot_id FROM added, reference_bot WHERE tournament_id = :id
)
SELECT slug FROM added;

-- name: delete_tournament(id)
WITH played AS (
  DELETE FROM match WHERE id IN (SELECT id FROM match WHERE tournament_id = :id ORDER BY id FOR UPDATE)
), entered AS (
  DELETE FROM tournament_entry WHERE tournament_id = :id
)
DELETE FROM tournament WHERE id = :id;
