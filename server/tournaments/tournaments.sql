-- name: change_tournament(id, changes)
-- A null drops one of the second group, and leaves one of the first as it is.
UPDATE tournament SET (title, description, open, state, members_only, reveal, contest) = (
         SELECT title, description, open, state, members_only, reveal,
                coalesce(:changes -> 'contest', tournament.contest)
           FROM jsonb_populate_record(tournament, jsonb_strip_nulls(:changes))),
       (deadline, entries_per_account, revealed_bouts, winner_id, cancel_reason) = (
         SELECT deadline, entries_per_account, revealed_bouts, winner_id, cancel_reason
           FROM jsonb_populate_record(tournament, :changes)),
       changed_at = clock_timestamp(),
       ended_at = CASE WHEN :changes ->> 'state' = 'cancelled' THEN now() ELSE ended_at END
 WHERE id = :id;

-- name: note_progress(id, winner_id)
UPDATE tournament
   SET winner_id = :winner_id, state = CASE WHEN :winner_id > 0 THEN 'finished' ELSE 'running' END,
       ended_at = CASE WHEN :winner_id > 0 THEN coalesce(ended_at, now()) END
 WHERE id = :id;

-- name: apply_trials(tournament_id, is_entering)
WITH tried AS MATERIALIZED (
  SELECT id, CASE WHEN failed THEN coalesce(fallback_id, bot_id) ELSE bot_id END AS next_id,
         failed AND fallback_id IS NULL AND :is_entering AS is_withdrawn
    FROM tournament_entry JOIN ended_trial USING (bot_id)
   WHERE tournament_id = :tournament_id AND on_trial
), withdrawn AS (
  DELETE FROM tournament_entry WHERE id IN (SELECT id FROM tried WHERE is_withdrawn)
), kept AS (
  UPDATE tournament_entry SET bot_id = next_id, on_trial = false, fallback_id = NULL
    FROM tried WHERE tournament_entry.id = tried.id AND NOT is_withdrawn
) UPDATE tournament SET changed_at = clock_timestamp()
   WHERE id = :tournament_id AND EXISTS (TABLE tried);

-- name: list_entries(tournament_id, shows_names)
SELECT entry.id AS key, bot_id, bot.name, version, seed, account.name AS owner,
       CASE WHEN :shows_names THEN coalesce(member.display_name, account.display_name) END
       AS display_name, entered_at, on_trial,
       EXISTS (SELECT FROM correction
                WHERE correction.tournament_id = :tournament_id AND entry_id = entry.id
                  AND correction.kind = 'disqualify' AND undone_at IS NULL) AS disqualified
  FROM tournament_entry AS entry JOIN bot ON bot.id = bot_id JOIN account ON account.id = owner_id
  LEFT JOIN member ON (member.tournament_id, account_id) = (:tournament_id, owner_id)
 WHERE entry.tournament_id = :tournament_id ORDER BY seed, entry.id;

-- name: get_tournament(reader, account_id, slug)
SELECT *, deadline <= now() AS is_past_deadline, revealed_bouts IS NULL AS is_revealed,
       is_member(:account_id, id),
       (SELECT min(id) FROM correction
         WHERE tournament_id = tournament.id AND account_id = :account_id AND entry_id IS NULL
           AND undone_at IS NULL) AS late_permit_id
  FROM tournament
 WHERE slug = :slug AND (NOT members_only OR may_see(:reader, organiser_id) OR is_member(:reader, id));

-- name: hold_seeding_ladder(slug)
SELECT FROM ladder WHERE id = (SELECT ladder_id FROM tournament WHERE slug = :slug) FOR KEY SHARE;

-- name: lock_tournament(slug)
SELECT FROM tournament WHERE slug = :slug FOR NO KEY UPDATE;

-- name: list_tournaments(reader, account_id, slug, after, limit)
SELECT id AS key, slug, title, description, format, shown.state,
       (SELECT count(*) FROM tournament_entry WHERE tournament_id = tournament.id) AS bots,
       (SELECT jsonb_build_object('bot_id', id, 'name', name, 'version', version)
          FROM bot WHERE id = winner_id AND shown.state = 'finished') AS winner,
       contest AS "...", matches_per_bout, nullif(heats, 0) AS heats, nullif(playoff, 0) AS playoff,
       seeding, (SELECT slug FROM ladder WHERE id = ladder_id) AS ladder, open, deadline,
       (SELECT name FROM account WHERE id = organiser_id) AS organiser, members_only, rehearsal,
       sealed, entries_per_account, reveal, revealed_bouts, cancel_reason,
       (SELECT coalesce(jsonb_agg(jsonb_build_object('bot_id', id, 'name', name, 'version', version)
                                  ORDER BY id), '[]')
          FROM reference_bot JOIN bot ON id = bot_id WHERE tournament_id = tournament.id)
       AS reference_bots,
       EXISTS (SELECT FROM correction
                WHERE tournament_id = tournament.id AND account_id = :account_id
                  AND entry_id IS NULL AND undone_at IS NULL) AS may_hand_in_late,
       created_at, CASE WHEN shown.state <> 'running' THEN ended_at END AS ended_at
  FROM tournament, LATERAL (
       SELECT CASE WHEN may_see(:reader, organiser_id) THEN state
                   ELSE shown_state(state, revealed_bouts) END AS state) AS shown
 WHERE (NOT members_only OR may_see(:reader, organiser_id) OR is_member(:reader, id))
   AND (:slug IS NULL OR slug = :slug) AND (:after IS NULL OR id < :after)
 ORDER BY id DESC LIMIT :limit;
