-- name: end_comparison(id, state)
-- The announcement wakes those who wait for it with ?wait=.
UPDATE comparison SET state = :state WHERE batch_id = :id AND state = 'running'
 RETURNING pg_notify('tankard_match', '0 finished');

-- name: name_bots(batch_id)
SELECT coalesce(jsonb_object_agg(id, jsonb_build_object('bot_id', id, 'name', name,
                                                        'version', version)), '{}') AS "..."
  FROM bot WHERE id IN (SELECT jsonb_path_query(bots || opponents, '$[*][*]')::bigint
                          FROM batch WHERE id = :batch_id);

-- name: add_batch(owner_id, title, settings, bots, opponents, repeats, is_comparison, margin, confidence, max_pairs, memory)
WITH added AS (
  INSERT INTO batch (owner_id, title, settings, bots, opponents, repeats, memory)
  VALUES (:owner_id, :title, :settings, :bots, :opponents, :repeats, :memory) RETURNING id
), tested AS (
  INSERT INTO comparison SELECT id, :margin, :confidence, :max_pairs FROM added WHERE :is_comparison
)
SELECT id FROM added;

-- name: get_batch(reader, id)
SELECT *, state = 'running' AS is_running FROM batch LEFT JOIN comparison ON batch_id = id
 WHERE id = :id AND may_see(:reader, owner_id);

-- name: lock_batch(id)
SELECT FROM batch WHERE id = :id FOR NO KEY UPDATE;

-- name: list_batches(reader, id, after, limit)
SELECT batch.id, title, account.name AS owner, batch_id IS NOT NULL AS comparison,
       coalesce(comparison.state, CASE WHEN cancelled_at IS NOT NULL THEN 'cancelled'
                                       WHEN queued + running > 0 THEN 'running'
                                       ELSE 'finished' END) AS state,
       verdict, to_jsonb(tally) AS matches, bots, opponents, repeats, memory,
       (SELECT coalesce(jsonb_agg(jsonb_build_object('bot_id', bot.id, 'name', bot.name,
                                                     'version', version) ORDER BY ordinality), '[]')
          FROM jsonb_array_elements(bots) WITH ORDINALITY JOIN bot ON bot.id = value::bigint)
       AS contenders,
       settings - '{debug,starts,seed,seed_requested}'::text[] AS "...",
       CASE WHEN (settings -> 'seed_requested')::boolean THEN settings -> 'seed' END AS seed,
       batch.created_at
  FROM batch JOIN account ON account.id = owner_id
  LEFT JOIN comparison ON batch_id = batch.id, LATERAL (
       SELECT count(*) AS total, count(*) FILTER (WHERE state = 'queued') AS queued,
              count(*) FILTER (WHERE state = 'running') AS running,
              count(*) FILTER (WHERE state = 'finished') AS finished,
              count(*) FILTER (WHERE state = 'failed') AS failed,
              count(*) FILTER (WHERE state = 'cancelled') AS cancelled
         FROM match WHERE batch_id = batch.id) AS tally
 WHERE may_see(:reader, owner_id) AND (:id IS NULL OR batch.id = :id)
   AND (:after IS NULL OR batch.id < :after)
 ORDER BY batch.id DESC LIMIT :limit;

-- name: has_batch_ended(id)
SELECT WHERE NOT EXISTS (SELECT FROM match WHERE batch_id = :id AND state IN ('queued', 'running'))
         AND NOT EXISTS (SELECT FROM comparison WHERE batch_id = :id AND state = 'running');

-- name: mark_cancelled(id)
UPDATE batch SET cancelled_at = now() WHERE id = :id;

-- name: list_batch_results(batch_id, after, limit, max_seats)
-- A row for each entrant of its finished matches, in order.
SELECT match_id * :max_seats + ordinal AS key, match_id, (settings -> 'seed')::bigint AS seed,
       bot_id, name, version, rank, score, survival, last_survivor_bonus, bullet_damage,
       bullet_bonus, ram_damage, ram_bonus, firsts, seconds, thirds, skipped_turns, outcome,
       settings ->> 'rules' AS rules
  FROM match JOIN entrant ON match_id = match.id JOIN bot ON bot.id = bot_id
 WHERE batch_id = :batch_id AND state = 'finished' AND match.id >= :after / :max_seats
   AND match_id * :max_seats + ordinal > :after
 ORDER BY match.id, ordinal LIMIT :limit;
