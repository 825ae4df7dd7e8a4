-- name: list_matches(reader, id, state, rules, owner, bot_id, bot_label, ladder_id, tournament_id, batch_id, after, limit)
-- A row for each entrant. Each branch of `page` reads one index from its end and stops at the
-- limit, so other people's private matches cost nothing. The planner drops the unused branches.
WITH fitting AS NOT MATERIALIZED (
  SELECT id, private_to, audience_id FROM match
   WHERE (may_see(:reader, private_to) OR is_member(:reader, audience_id))
     AND (id = :id OR :id IS NULL AND purpose <> 'trial')
     AND (:state IS NULL OR state = :state) AND (:rules IS NULL OR settings ->> 'rules' = :rules)
     AND (:owner IS NULL OR owner_id = (SELECT id FROM account WHERE name = :owner))
     AND (:ladder_id IS NULL OR ladder_id = :ladder_id)
     AND (:tournament_id IS NULL OR tournament_id = :tournament_id)
     AND (:batch_id IS NULL OR batch_id = :batch_id) AND (:after IS NULL OR id < :after)
), page AS (
  -- The public ones, or for an admin all of them.
  (SELECT id FROM fitting
    WHERE :bot_id IS NULL AND :bot_label IS NULL AND (:reader IS NULL OR private_to IS NULL)
    ORDER BY id DESC LIMIT :limit)
  UNION ALL
  -- The reader's own.
  (SELECT id FROM fitting
    WHERE :bot_id IS NULL AND :bot_label IS NULL AND :reader <> 0 AND private_to = :reader
    ORDER BY id DESC LIMIT :limit)
  UNION ALL
  -- Those of the reader's tournaments.
  (SELECT id FROM fitting
    WHERE :bot_id IS NULL AND :bot_label IS NULL AND :reader <> 0 AND private_to <> :reader
      AND audience_id = ANY (ARRAY(SELECT tournament_id FROM member WHERE account_id = :reader))
    ORDER BY id DESC LIMIT :limit)
  UNION ALL
  -- A page for each version of a bot, however many matches it has had.
  SELECT DISTINCT match_id FROM bot, LATERAL (
         SELECT DISTINCT match_id FROM entrant
          WHERE bot_id = bot.id AND (:after IS NULL OR match_id < :after)
            AND EXISTS (SELECT FROM fitting WHERE id = match_id OFFSET 0)
          ORDER BY match_id DESC LIMIT :limit) AS latest
   WHERE bot.id = ANY (bots_labelled(:bot_label) || :bot_id)
  ORDER BY id DESC LIMIT :limit
)
SELECT match.*, entrant.*, bot.name, bot.version, kind, public_logs,
       bot.owner_id AS bot_owner_id, (SELECT name FROM account WHERE id = bot.owner_id) AS bot_owner,
       jsonb_array_length(bot.members) AS seat_count, differing_round IS NOT NULL AS is_compared,
       CASE WHEN error IS NOT NULL
            THEN coalesce(public_error, 'the server could not play it; an admin can see why')
       END AS shown_error,
       (SELECT name FROM arena WHERE id = arena_id) AS arena,
       (SELECT name FROM account WHERE id = match.owner_id) AS owner,
       (SELECT slug FROM ladder WHERE id = ladder_id) AS ladder,
       (SELECT slug FROM tournament WHERE id = tournament_id) AS tournament,
       (SELECT bool_or(voids > 0) FROM result WHERE match_id = match.id) AS is_void
  FROM page JOIN match USING (id) JOIN entrant ON entrant.match_id = match.id
  JOIN bot ON bot.id = entrant.bot_id
 ORDER BY match.id DESC, entrant.ordinal;

-- name: lock_match(id)
SELECT FROM match WHERE id = :id FOR NO KEY UPDATE;

-- name: cancel_matches(id, batch_id, ladder_id, tournament_id)
UPDATE match SET state = 'cancelled', lease_expires_at = NULL, ended_at = now()
 WHERE id = ANY (ARRAY(
       SELECT id FROM match
        WHERE state IN ('queued', 'running')
          AND (id = :id OR batch_id = :batch_id OR ladder_id = :ladder_id
               OR tournament_id = :tournament_id)
        ORDER BY id FOR NO KEY UPDATE));

-- name: cancel_unplayable(ladder_id, playable_ids)
-- It goes by the ladder's share, for the index match_unended.
UPDATE match SET state = 'cancelled', ended_at = now()
 WHERE id IN (
       SELECT id FROM match
        WHERE share_id = (SELECT share_id FROM ladder WHERE id = :ladder_id) AND state = 'queued'
          AND EXISTS (SELECT FROM entrant
                       WHERE match_id = id AND NOT :playable_ids @> to_jsonb(bot_id) OFFSET 0)
          FOR NO KEY UPDATE SKIP LOCKED);

-- name: find_root_ladder(slug, reader)
SELECT coalesce(parent_id, id) AS id FROM ladder WHERE slug = :slug AND may_see(:reader, NULL);

-- name: find_tournament(slug, reader)
SELECT id FROM tournament
 WHERE slug = :slug AND (NOT members_only OR may_see(:reader, organiser_id) OR is_member(:reader, id));

-- name: list_attempts(match_id, after, limit)
SELECT number AS key, number AS attempt, worker, version, rules_version, sandbox, started_at,
       ended_at, outcome, error
  FROM attempt WHERE match_id = :match_id AND number > :after ORDER BY number LIMIT :limit;
