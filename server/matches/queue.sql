-- name: forget_worker(name)
DELETE FROM worker WHERE name = :name OR seen_at < now() - interval '1 day';

-- name: note_worker(name, version, slots, sandbox, runtimes)
WITH noted AS (
  INSERT INTO runtime_set (names) VALUES (ARRAY(SELECT jsonb_object_keys(:runtimes)))
      ON CONFLICT (names) DO UPDATE SET seen_at = now()
)
INSERT INTO worker (name, version, slots, sandbox, runtimes)
VALUES (:name, :version, :slots, :sandbox, :runtimes)
    ON CONFLICT (name) DO UPDATE
   SET version = :version, slots = :slots, sandbox = :sandbox, runtimes = :runtimes, seen_at = now();

-- name: claim_match(worker, lease_s, remote_bots, version, sandbox, rules_versions, runtimes)
WITH running AS MATERIALIZED (
  SELECT share_id, arena_id, batch_id FROM match WHERE state = 'running'
), latest AS (
  SELECT max(turn_s) AS turn_s FROM share
), turn AS MATERIALIZED (
  -- Start-time fair queueing: the share that plays the fewest matches goes first, and then the one
  -- that has spent the least time. One that has been idle starts level with the latest turn, so it
  -- saves nothing up. A debut goes before them all, unless its ladder is five minutes ahead.
  SELECT share_id, lane, greatest(spent_s, latest.turn_s) AS spent_s,
         NOT isfinite(queue_time) AND spent_s < latest.turn_s + 300 AS is_debut
    FROM queue_head AS head JOIN share ON share.id = share_id CROSS JOIN latest
   ORDER BY is_debut DESC, (SELECT count(*) FROM running WHERE share_id = head.share_id),
            3, lane <> 0, random()
), next AS MATERIALIZED (
  -- The first lane, in that order, that has a match which this worker can play now. A hosted bot
  -- needs its runtimes, and namespaces. If no worker has namespaces, its match is claimed all the
  -- same, and fails.
  SELECT * FROM turn, LATERAL (
         SELECT id FROM match
          WHERE state = 'queued' AND not_before <= now()
            AND share_id = turn.share_id AND coalesce(batch_id, 0) = turn.lane
            AND (arena_id IS NULL OR has_table_privilege('arena', 'SELECT'))
            AND NOT EXISTS (SELECT FROM running WHERE arena_id = match.arena_id OFFSET 0)
            AND NOT (memory AND EXISTS (SELECT FROM running WHERE batch_id = turn.lane))
            AND NOT EXISTS (
                SELECT FROM entrant JOIN bot ON bot.id = bot_id
                 WHERE match_id = match.id
                   AND (kind = 'remote' AND NOT :remote_bots @> to_jsonb(bot_id)
                        OR kind = 'hosted' AND CASE :sandbox
                           WHEN 'namespaces' THEN NOT :runtimes ?& bot.runtimes
                           ELSE EXISTS (SELECT FROM live_worker WHERE sandbox = 'namespaces') END)
                OFFSET 0)
          ORDER BY queue_time, id LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED) AS playable
   LIMIT 1
), served AS (
  UPDATE share SET spent_s = greatest(share.spent_s, next.spent_s),
                   turn_s = CASE WHEN is_debut THEN turn_s ELSE next.spent_s END
    FROM next WHERE share.id = share_id
), claimed AS (
  UPDATE match SET state = 'running', attempt = attempt + 1, started_at = now(),
                   lease_expires_at = now() + make_interval(secs => :lease_s)
   WHERE id = (SELECT id FROM next) RETURNING id, attempt, purpose, arena_id, settings
), begun AS (
  INSERT INTO attempt (match_id, number, worker, version, sandbox, rules_version)
  SELECT id, attempt, :worker, :version, :sandbox,
         CASE WHEN arena_id IS NULL THEN :rules_versions ->> (settings ->> 'rules') END
    FROM claimed
), swept AS (
  DELETE FROM round WHERE match_id = (SELECT id FROM claimed)
)
SELECT id, attempt, purpose = 'trial' AS is_trial,
       to_jsonb(ARRAY(SELECT bot_id FROM entrant
                       WHERE match_id = claimed.id AND :remote_bots @> to_jsonb(bot_id)))
       AS remote_bots
  FROM claimed;

-- name: add_round(id, attempt, round, turns, results, log, recording, debug_track)
WITH held AS (
  UPDATE match SET rounds_played = :round,
                   turns = turns + CASE WHEN rounds_played < :round THEN :turns ELSE 0 END
   WHERE id = :id AND attempt = :attempt AND state = 'running' RETURNING id
), added AS (
  INSERT INTO round (match_id, attempt, number, turns, results, log, recording, debug_track)
  SELECT id, :attempt, :round, :turns, :results, :log, :recording, nullif(:debug_track, '')
    FROM held ON CONFLICT DO NOTHING
)
SELECT id FROM held;

-- name: seal_match(id, attempt, turn_budget_ms, rules_version, results)
WITH sealed AS (
  UPDATE match SET state = 'finished', lease_expires_at = NULL, ended_at = now(),
                   turn_budget_ms = :turn_budget_ms, rules_version = :rules_version
   WHERE id = :id AND attempt = :attempt AND state = 'running' RETURNING id
), scored AS (
  UPDATE entrant
     SET rank = r.rank, score = r.score, survival = r.survival,
         last_survivor_bonus = r.last_survivor_bonus, bullet_damage = r.bullet_damage,
         bullet_bonus = r.bullet_bonus, ram_damage = r.ram_damage, ram_bonus = r.ram_bonus,
         firsts = r.firsts, seconds = r.seconds, thirds = r.thirds,
         skipped_turns = r.skipped_turns, outcome = r.outcome
    FROM sealed, jsonb_populate_recordset(NULL::entrant, :results) AS r
   WHERE entrant.match_id = sealed.id AND entrant.ordinal = r.ordinal
)
SELECT id FROM sealed;

-- name: is_sealed_already(match_id, attempt)
SELECT FROM match WHERE id = :match_id AND attempt = :attempt AND state = 'finished';

-- name: unblock_queue(patience_s)
WITH running AS MATERIALIZED (
  SELECT id, share_id, purpose, started_at FROM match WHERE state = 'running'
)
UPDATE match SET state = 'queued', lease_expires_at = NULL, started_at = NULL, rounds_played = 0,
                 turns = 0
 WHERE state = 'running' AND id = (
       SELECT id FROM running AS own
        WHERE purpose IN ('requested', 'batch')
          AND (SELECT count(*) FROM running WHERE share_id = own.share_id) > 1
          AND (SELECT max(started_at) FROM running) < now() - make_interval(secs => :patience_s)
          AND (SELECT count(*) FROM running) >= (SELECT sum(slots) FROM live_worker)
          -- Some share plays nothing, and has a match that any worker could play.
          AND EXISTS (SELECT FROM queue_head AS head
                       WHERE share_id NOT IN (SELECT share_id FROM running) AND EXISTS (
                             SELECT FROM match
                              WHERE state = 'queued' AND share_id = head.share_id
                                AND not_before <= now() AND arena_id IS NULL
                                AND NOT EXISTS (SELECT FROM entrant JOIN bot ON bot.id = bot_id
                                                 WHERE match_id = match.id AND (kind = 'remote'
                                                    OR NOT EXISTS (SELECT FROM live_worker AS able
                                                        WHERE able.runtimes ?& bot.runtimes)))
                             OFFSET 0))
        ORDER BY started_at DESC, id DESC LIMIT 1)
RETURNING id;

-- name: fail_deserted_matches(patience_s)
WITH deserted AS MATERIALIZED (
  SELECT match.id,
         format('the remote bot %s %s stayed away for %s seconds', name, version, :patience_s)
         AS cause
    FROM bot JOIN entrant ON bot_id = bot.id JOIN match ON match.id = match_id
   WHERE kind = 'remote' AND state = 'queued'
     AND greatest(online_until, match.created_at) < now() - make_interval(secs => :patience_s)
     FOR NO KEY UPDATE OF match SKIP LOCKED
)
UPDATE match SET state = 'failed', ended_at = now(), error = cause, public_error = cause
  FROM deserted WHERE match.id = deserted.id;

-- name: fail_unhostable_matches(patience_s)
-- While there is no worker at all, they wait as any match does.
WITH needs AS (
  SELECT match.id, array_agg(DISTINCT runtime) AS names
    FROM bot CROSS JOIN unnest(runtimes) AS runtime
    JOIN entrant ON bot_id = bot.id JOIN match ON match.id = match_id
   WHERE kind = 'hosted' AND state = 'queued'
     AND match.created_at < now() - make_interval(secs => :patience_s)
     AND EXISTS (SELECT FROM live_worker WHERE started_at < now() - make_interval(secs => :patience_s))
   GROUP BY match.id
), unhostable AS MATERIALIZED (
  SELECT id, format('no worker has had the Bot API for %s in %s seconds',
                    array_to_string(names, ' and '), :patience_s) AS cause
    FROM match JOIN needs USING (id)
   WHERE state = 'queued'
     AND NOT EXISTS (SELECT FROM live_worker WHERE runtimes ?& names)
     AND NOT EXISTS (SELECT FROM runtime_set AS had
                      WHERE had.names @> needs.names COLLATE "C"
                        AND seen_at > now() - make_interval(secs => :patience_s))
     FOR NO KEY UPDATE OF match SKIP LOCKED
)
UPDATE match SET state = 'failed', ended_at = now(), error = cause, public_error = cause
  FROM unhostable WHERE match.id = unhostable.id;

-- name: renew_lease(id, attempt, seconds)
UPDATE match SET lease_expires_at = now() + make_interval(secs => :seconds)
 WHERE id = :id AND attempt = :attempt AND state = 'running' RETURNING id;

-- name: hand_back(id, attempt)
UPDATE match SET state = 'queued', lease_expires_at = NULL, started_at = NULL, rounds_played = 0,
                 turns = 0
 WHERE id = :id AND attempt = :attempt AND state = 'running' RETURNING id;

-- name: lose_attempt(id, attempt, outcome, error, public_error, most)
-- The match is queued again, a little later each time. After its last attempt it keeps its rounds.
-- A rescue passes over a locked match, since a frozen worker may be sealing it.
WITH lost AS MATERIALIZED (
  SELECT id, attempt,
         :most <= (SELECT count(*) + 1 FROM attempt WHERE match_id = id AND outcome = :outcome)
         AS final
    FROM match
   WHERE state = 'running' AND (:attempt IS NULL OR attempt = :attempt)
     AND id = coalesce(:id, (SELECT id FROM match
                              WHERE state = 'running' AND lease_expires_at < now()
                              LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED))
     FOR NO KEY UPDATE
), retried AS (
  UPDATE match SET state = 'queued', lease_expires_at = NULL, started_at = NULL, rounds_played = 0,
                   turns = 0, failures = failures + 1,
                   not_before = now() + make_interval(secs => 2 * failures)
    FROM lost WHERE match.id = lost.id AND NOT final
), failed AS (
  UPDATE match SET state = 'failed', lease_expires_at = NULL, failures = failures + 1,
                   error = :error, public_error = :public_error, ended_at = now()
    FROM lost WHERE match.id = lost.id AND final
)
UPDATE attempt SET outcome = :outcome, error = :error, ended_at = now() FROM lost
 WHERE match_id = lost.id AND number = lost.attempt
RETURNING lost.id, lost.attempt, worker;
