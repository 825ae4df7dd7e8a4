-- name: list_bots(reader, id, name, version, owner, folded_search, after, limit)
SELECT bot.id, bot.name, version, kind, team, members, author, description, webpage, code_size,
       encode(sha256, 'hex') AS sha256, octet_length(content) AS size,
       CASE kind WHEN 'remote' THEN (online_until > now()) IS TRUE END AS online,
       account.name AS owner, owner_id, private, public_file, public_logs,
       (SELECT jsonb_build_object(
                 'match_id', id, 'state', state, 'outcome', found.outcome, 'turns', turns,
                 'skipped_turns', coalesce(found.skipped_turns, 0),
                 -- A stalled bot's trace shows where it hung.
                 'threw', (found.stack_trace IS NOT NULL AND found.outcome <> 'stalled') IS TRUE,
                 'stack_trace', found.stack_trace, 'notes', found.notes)
          FROM trial JOIN match ON match.id = trial.match_id
          LEFT JOIN trial AS found ON found.bot_id = trial.bot_id AND state = 'finished'
         WHERE trial.bot_id = bot.id) AS trial,
       bot.created_at
  FROM bot JOIN bot_name USING (name_key) JOIN account ON account.id = owner_id
  LEFT JOIN upload USING (sha256)
 WHERE may_see(:reader, CASE WHEN private THEN owner_id END)
   AND (:id IS NULL OR bot.id = :id) AND (:name IS NULL OR bot.name = :name)
   AND (:version IS NULL OR version = :version) AND (:owner IS NULL OR account.name = :owner)
   AND (:folded_search IS NULL OR strpos(folded_name(name_key), :folded_search) > 0)
   AND (:after IS NULL OR bot.id < :after)
 ORDER BY bot.id DESC LIMIT :limit;

-- name: lock_versions(bot_id)
SELECT FROM bot WHERE name_key = (SELECT name_key FROM bot WHERE id = :bot_id)
 ORDER BY id FOR UPDATE;

-- name: give_name(bot_id, account)
UPDATE bot_name SET owner_id = account.id FROM account, bot
 WHERE bot.id = :bot_id AND bot_name.name_key = bot.name_key AND account.name = :account
RETURNING owner_id;

-- name: give_private_matches(bot_id, former_id)
-- The matches that the former owner saw because a private version was theirs go with the name.
UPDATE match
   SET private_to = match_private_to(
         ARRAY(SELECT bot_id FROM entrant WHERE match_id = match.id), NULL)
 WHERE id IN (SELECT match.id FROM match JOIN entrant ON match_id = match.id
                JOIN bot ON bot.id = bot_id
               WHERE private_to = :former_id AND private
                 AND name_key = (SELECT name_key FROM bot WHERE id = :bot_id)
               ORDER BY match.id FOR NO KEY UPDATE OF match);

-- name: delete_trial(match_id)
DELETE FROM match WHERE id = :match_id;

-- name: delete_bot(id)
-- Its name and its upload go too, unless another bot has them.
WITH gone AS (
  DELETE FROM bot WHERE id = :id RETURNING name_key, sha256
), freed AS (
  DELETE FROM bot_name USING gone WHERE bot_name.name_key = gone.name_key
     AND NOT EXISTS (SELECT FROM bot WHERE name_key = gone.name_key AND id <> :id)
)
DELETE FROM upload USING gone WHERE upload.sha256 = gone.sha256
   AND NOT EXISTS (SELECT FROM bot WHERE sha256 = gone.sha256 AND id <> :id);
