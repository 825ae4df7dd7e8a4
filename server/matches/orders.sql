-- name: add_matches(fixtures, settings, rules_version, arena_id, owner_id, ladder_id, tournament_id, batch_id, memory, is_private)
-- The ids are drawn first, so that matches and entrants go in with one statement, in order.
WITH wanted AS MATERIALIZED (
  SELECT nextval('match_id_seq') AS id, *
    FROM jsonb_to_recordset(:fixtures) AS fixture (bot_ids bigint[], seed bigint,
         focus_ids bigint[], is_debut boolean, step int, meeting int, delay_s int)
), contest AS (
  SELECT organiser_id, members_only, revealed_bouts FROM tournament WHERE id = :tournament_id
), added AS (
  INSERT INTO match (id, settings, rules_version, arena_id, owner_id, ladder_id, tournament_id,
                     batch_id, purpose, share_id, private_to, focus_ids, step, queue_time,
                     not_before, memory, meeting, audience_id) OVERRIDING SYSTEM VALUE
  SELECT id, :settings || jsonb_build_object('seed', seed), :rules_version, :arena_id, :owner_id,
         :ladder_id, :tournament_id, :batch_id,
         CASE WHEN :ladder_id > 0 THEN 'ladder' WHEN :tournament_id > 0 THEN 'tournament'
              WHEN :batch_id > 0 THEN 'batch' ELSE 'requested' END,
         coalesce((SELECT share_id FROM account WHERE id = :owner_id),
                  (SELECT share_id FROM ladder WHERE id = :ladder_id),
                  (SELECT share_id FROM tournament WHERE id = :tournament_id)),
         CASE WHEN :is_private THEN :owner_id
              WHEN :tournament_id IS NULL THEN match_private_to(bot_ids, :owner_id)
              WHEN members_only OR NOT is_revealed THEN organiser_id END,
         nullif(focus_ids, '{}'), step,
         CASE WHEN is_debut THEN '-infinity' ELSE now() END, now() + make_interval(secs => delay_s),
         :memory, meeting, CASE WHEN members_only AND is_revealed THEN :tournament_id END
    FROM wanted LEFT JOIN contest ON true,
         -- A tournament's match that is for no bout is for the grades, and is never revealed.
         LATERAL (SELECT step BETWEEN 1 AND coalesce(revealed_bouts, step) AS is_revealed) AS shown
), entered AS (
  INSERT INTO entrant (match_id, ordinal, bot_id)
  SELECT id, ordinality - 1, bot_id FROM wanted, unnest(bot_ids) WITH ORDINALITY AS bot_id
)
SELECT max(id) AS id FROM wanted;
