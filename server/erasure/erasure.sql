-- name: lock_tournaments(account_id)
SELECT slug, state = 'running' AND bot_ids > 0 AS is_playing FROM tournament, LATERAL (
       SELECT count(*) AS bot_ids FROM bot
        WHERE owner_id = :account_id AND id IN (
              SELECT bot_id FROM tournament_entry WHERE tournament_id = tournament.id
              UNION SELECT bot_id FROM reference_bot WHERE tournament_id = tournament.id)) AS own
 WHERE bot_ids > 0 OR organiser_id = :account_id
 ORDER BY is_playing DESC, id FOR NO KEY UPDATE OF tournament;

-- name: list_ladder_entries(account_id)
SELECT ladder_id, bot_id FROM ladder_entry JOIN bot ON bot.id = bot_id JOIN ladder ON ladder.id = ladder_id
 WHERE owner_id = :account_id AND parent_id IS NULL ORDER BY ladder_id;

-- name: leave_tournaments(account_id)
WITH own AS (
  SELECT id FROM bot WHERE owner_id = :account_id ORDER BY id FOR UPDATE
), entering AS (
  SELECT id FROM tournament WHERE state = 'entering'
), withdrawn AS (
  DELETE FROM tournament_entry WHERE bot_id IN (TABLE own) AND tournament_id IN (TABLE entering)
), unlisted AS (
  DELETE FROM reference_bot WHERE bot_id IN (TABLE own) AND tournament_id IN (TABLE entering)
), forgotten AS (
  DELETE FROM hand_in WHERE bot_id IN (TABLE own)
), departed AS (
  DELETE FROM member WHERE account_id = :account_id
), unexplained AS (
  UPDATE correction SET reason = ''
   WHERE account_id = :account_id
      OR entry_id IN (SELECT id FROM tournament_entry WHERE bot_id IN (TABLE own))
)
UPDATE tournament SET organiser_id = 1 WHERE organiser_id = :account_id;

-- name: stop_matches(account_id)
WITH compared AS (
  UPDATE comparison SET state = 'cancelled'
   WHERE state = 'running' AND batch_id IN (
         SELECT id FROM batch WHERE owner_id = :account_id OR EXISTS (
                SELECT FROM jsonb_path_query(bots || opponents, '$[*][*]') AS used
                  JOIN bot ON bot.id = used::bigint WHERE bot.owner_id = :account_id))
)
UPDATE match SET state = 'cancelled', lease_expires_at = NULL, ended_at = now()
 WHERE id IN (SELECT id FROM match
               WHERE state IN ('queued', 'running') AND (owner_id = :account_id OR EXISTS (
                     SELECT FROM entrant JOIN bot ON bot.id = bot_id
                      WHERE match_id = match.id AND bot.owner_id = :account_id))
               ORDER BY id FOR NO KEY UPDATE);

-- name: erase_logs(account_id)
-- A debug track holds all the seats' drawings as one, so it goes whole.
WITH played AS MATERIALIZED (
  SELECT match_id, ordinal, bot.owner_id, seat_count,
         sum(seat_count) OVER (PARTITION BY match_id ORDER BY ordinal) - seat_count AS first_seat
    FROM entrant JOIN bot ON bot.id = bot_id, jsonb_array_length(members) AS seat_count
   WHERE match_id IN (SELECT match_id FROM entrant JOIN bot ON bot.id = bot_id
                       WHERE owner_id = :account_id)
), seats AS (
  SELECT match_id, array_agg(seat) AS seats
    FROM played, generate_series(first_seat, first_seat + seat_count - 1) AS seat
   WHERE owner_id = :account_id GROUP BY match_id
), forgotten AS (
  DELETE FROM match_memory USING played
   WHERE (match_memory.match_id, match_memory.ordinal, :account_id)
         = (played.match_id, played.ordinal, played.owner_id)
)
UPDATE round SET debug_track = NULL, log = (
       SELECT coalesce(jsonb_agg(entry ORDER BY ordinality), '[]')
         FROM jsonb_array_elements(log) WITH ORDINALITY AS entries (entry, ordinality)
        WHERE (entry ->> 'seat')::bigint <> ALL (seats))
  FROM seats WHERE round.match_id = seats.match_id AND (log <> '[]' OR debug_track IS NOT NULL);

-- name: erase_bots(account_id)
-- Each stays as a bare name, for the results to refer to. Gives the hashes of their uploads.
WITH own AS MATERIALIZED (
  SELECT id, sha256, 'erased.Bot' || id AS new_name FROM bot WHERE owner_id = :account_id
), named AS (
  INSERT INTO bot_name (name_key) SELECT lower(new_name) FROM own ON CONFLICT DO NOTHING
), released AS (
  UPDATE bot_name SET holder_id = NULL WHERE holder_id = :account_id
), untried AS (
  UPDATE trial SET stack_trace = NULL, notes = NULL WHERE bot_id IN (SELECT id FROM own)
), forgotten AS (
  DELETE FROM memory WHERE bot_id IN (SELECT id FROM own)
), unsent AS (
  DELETE FROM delivery WHERE EXISTS (
         SELECT FROM jsonb_path_query(data, 'strict $.**.bot_id', silent => true) AS named
          WHERE named::bigint IN (SELECT id FROM own))
), renamed AS (
  UPDATE bot SET name = new_name, name_key = lower(new_name), version = '', kind = 'named',
         sha256 = NULL, fingerprint = NULL, code_size = NULL, secret_sha256 = NULL, online_until = NULL,
         author = '', description = '', webpage = '', public_file = false, public_logs = false,
         members = (SELECT jsonb_agg(member || jsonb_build_object('name', new_name, 'version', ''))
                      FROM jsonb_array_elements(members) AS member)
    FROM own WHERE bot.id = own.id
)
SELECT coalesce(jsonb_agg(encode(sha256, 'hex')), '[]') AS hashes FROM own WHERE sha256 IS NOT NULL;

-- name: erase_uploads(hashes)
WITH unnamed AS (
  DELETE FROM bot_name
   WHERE name_key IN (SELECT name_key FROM bot_name WHERE holder_id IS NULL
                         AND NOT EXISTS (SELECT FROM bot WHERE bot.name_key = bot_name.name_key)
                         FOR UPDATE SKIP LOCKED)
)
DELETE FROM upload
 WHERE sha256 IN (SELECT decode(jsonb_array_elements_text(:hashes), 'hex'))
   AND NOT EXISTS (SELECT FROM bot WHERE bot.sha256 = upload.sha256);

-- name: erase_account(account_id)
-- A name with a dot is one that nobody can have chosen.
WITH person AS (
  SELECT name, 'erased.' || id AS new_name FROM account WHERE id = :account_id
), signed_out AS (
  DELETE FROM token WHERE account_id = :account_id
), unclaimed AS (
  DELETE FROM claim WHERE account_id = :account_id
), unbuilt AS (
  DELETE FROM build WHERE owner_id = :account_id
), uninvited AS (
  DELETE FROM invitation WHERE used_by = :account_id
), untitled AS (
  UPDATE batch SET title = '' WHERE owner_id = :account_id
), uncaptioned AS (
  UPDATE cue SET caption = '' WHERE match_id IN (SELECT id FROM match WHERE owner_id = :account_id)
), unaudited AS (
  UPDATE audit SET request = '{}',
         path = regexp_replace(path, '/accounts/' || name || '$', '/accounts/' || new_name),
         location = regexp_replace(location, '/accounts/' || name || '$', '/accounts/' || new_name)
    FROM person
   WHERE '/api/v1/accounts/' || name IN (path, location)
      OR name IN (request ->> 'account', request ->> 'owner')
)
UPDATE account SET name = new_name, role = 'author', display_name = NULL, email = NULL,
                   password_hash = NULL, disabled = true, erased = true
  FROM person WHERE id = :account_id;

-- name: audit_erasure(admin_id, account_id)
INSERT INTO audit (account_id, method, path, request)
VALUES (:admin_id, 'DELETE', '/api/v1/accounts/erased.' || :account_id, '{}');
