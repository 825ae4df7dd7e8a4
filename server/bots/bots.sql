-- name: get_bot(reader, account_id, id, label)
-- Of those that a label fits, the account's own come first, and then the name's public ones and its
-- holder's. Only an admin sees any more, and is not left to guess among several accounts' bots.
SELECT bot.id, bot.name, version, kind, team, jsonb_array_length(members) AS member_count,
       code_size, private, public_file, public_logs, bot.owner_id, holder_id,
       role = 'admin' AS owner_is_admin, match_id AS trial_id,
       state IN ('queued', 'running') AS trial_is_pending,
       CASE WHEN state = 'finished' AND outcome <> 'ok' THEN outcome ELSE '' END AS trial_failure,
       is_usual OR min(bot.owner_id) OVER () = max(bot.owner_id) OVER () AS is_clear
  FROM bot JOIN bot_name USING (name_key) JOIN account ON account.id = owner_id
  LEFT JOIN trial ON bot_id = bot.id LEFT JOIN match ON match.id = match_id,
       LATERAL (SELECT (NOT private OR bot.owner_id IN (:account_id, holder_id)) IS TRUE AS is_usual) AS usual
 WHERE bot.id = ANY (bots_labelled(:label) || :id)
   AND (kind <> 'named' OR :id IS NOT NULL OR :label NOT IN (bot.name, account.name || '/' || bot.name))
   AND may_see(:reader, CASE WHEN private THEN bot.owner_id END)
 ORDER BY bot.owner_id = :account_id DESC, is_usual DESC, bot.id DESC LIMIT 1;

-- name: lock_name(bot_id)
SELECT FROM bot_name WHERE name_key = (SELECT name_key FROM bot WHERE id = :bot_id)
   FOR NO KEY UPDATE;

-- name: find_similar_bot(reader, folded_word)
SELECT name, version FROM bot
 WHERE strpos(folded_name(name_key), :folded_word) > 0
   AND may_see(:reader, CASE WHEN private THEN owner_id END)
 ORDER BY id DESC LIMIT 1;

-- name: hold_bots(ids)
-- The weakest lock, which any number may share. It conflicts only with FOR UPDATE.
SELECT FROM bot WHERE id = ANY (ARRAY(SELECT jsonb_path_query(:ids, '$[*][*][*]')::bigint))
 ORDER BY id FOR KEY SHARE;

-- name: find_lost_bot(reader, ids)
SELECT wanted::bigint AS id FROM jsonb_path_query(:ids, '$[*][*][*]') AS wanted
 WHERE NOT EXISTS (SELECT FROM bot
                    WHERE id = wanted::bigint
                      AND may_see(:reader, CASE WHEN private THEN owner_id END))
 LIMIT 1;

-- name: read_upload_hash(bot_id)
SELECT sha256 FROM bot WHERE id = :bot_id AND length(sha256) = 32;

-- name: read_upload(bot_id)
SELECT content FROM bot JOIN upload USING (sha256) WHERE id = :bot_id;

-- name: lock_against_use(bot_id)
SELECT FROM bot WHERE id = :bot_id FOR UPDATE;

-- name: find_use(bot_id, owner_id, only_in_public)
-- An entry, a match other than its trial, or a comparison that may yet queue one. With
-- only_in_public, its owner's own and others' private ones do not count.
SELECT 'the ladder ' || slug AS use FROM ladder_entry JOIN ladder ON ladder.id = ladder_id
 WHERE bot_id = :bot_id
UNION ALL
(SELECT CASE WHEN NOT members_only OR organiser_id = :owner_id OR is_member(:owner_id, id)
             THEN 'the tournament ' || slug ELSE 'a private tournament' END
   FROM tournament
  WHERE NOT (:only_in_public AND sealed) AND id IN (
        SELECT tournament_id FROM tournament_entry WHERE :bot_id IN (bot_id, fallback_id))
     OR NOT :only_in_public AND id IN (
        SELECT tournament_id FROM reference_bot WHERE bot_id = :bot_id
        UNION SELECT tournament_id FROM correction WHERE earlier_bot_id = :bot_id)
  ORDER BY id)
UNION ALL
SELECT CASE WHEN may_see(:owner_id, private_to) THEN 'match ' || id
            ELSE 'another account''s private match' END
  FROM entrant JOIN match ON match.id = match_id
 WHERE bot_id = :bot_id AND purpose <> 'trial'
   AND (NOT :only_in_public OR private_to IS NULL AND owner_id IS DISTINCT FROM :owner_id)
UNION ALL
SELECT 'a comparison that is running' FROM comparison JOIN batch ON batch.id = batch_id
 WHERE state = 'running' AND opponents @> jsonb_build_array(jsonb_build_array(:bot_id))
   AND (NOT :only_in_public OR owner_id <> :owner_id AND EXISTS (
        SELECT FROM bot WHERE bots @> to_jsonb(bot.id) AND NOT private))
 LIMIT 1;

-- name: hide_matches(bot_id, owner_id)
UPDATE match SET private_to = :owner_id
 WHERE id IN (SELECT id FROM match JOIN entrant ON match_id = id
               WHERE bot_id = :bot_id AND private_to IS NULL
               ORDER BY id FOR NO KEY UPDATE OF match);

-- name: find_public_twin(name, version)
SELECT id, kind = 'named' AS awaits_jar FROM bot
 WHERE name = :name AND version = :version AND NOT private;

-- name: claim_name(bot_id)
UPDATE bot_name SET holder_id = owner_id FROM bot
 WHERE bot.id = :bot_id AND bot_name.name_key = bot.name_key AND holder_id IS NULL;

-- name: set_privacy(id, private, public_file, public_logs)
UPDATE bot SET (private, public_file, public_logs) = (:private, :public_file, :public_logs)
 WHERE id = :id;

-- name: hasten_trial(match_id)
-- It goes ahead of the queue, as a ladder newcomer's first match does.
UPDATE match SET queue_time = '-infinity' WHERE id = :match_id AND state = 'queued';
