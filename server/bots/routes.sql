-- name: list_bots(reader, id, name, version, owner, folded_search, after, limit)
SELECT bot.id, bot.name, version, kind, team, members, author, description, webpage, code_size,
       to_jsonb(bot.runtimes) AS runtimes,
       encode(sha256, 'hex') AS sha256, octet_length(content) AS size,
       CASE kind WHEN 'remote' THEN (online_until > now()) IS TRUE END AS online,
       account.name AS owner, owner_id, private, public_file, public_logs,
       -- A name that was taken before it was ever public must not give its holder away.
       (SELECT name FROM account
         WHERE id = holder_id AND (may_see(:reader, holder_id) OR EXISTS (
               SELECT FROM bot AS other WHERE other.name_key = bot.name_key AND NOT other.private)))
       AS name_holder,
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
   AND (:folded_search IS NULL OR strpos(folded_name(name_key) || ' ' || lower(version COLLATE "C"),
                                         :folded_search) > 0)
   AND (:after IS NULL OR bot.id < :after)
 ORDER BY bot.id DESC LIMIT :limit;

-- name: give_name(bot_id, account)
-- Uploads stay their owners'. A version that is only a name is nobody's work, and goes along.
WITH given AS (
  UPDATE bot_name SET holder_id = account.id FROM account, bot
   WHERE bot.id = :bot_id AND bot_name.name_key = bot.name_key AND account.name = :account
  RETURNING bot_name.name_key, holder_id
), moved AS (
  UPDATE bot AS named SET owner_id = holder_id FROM given
   WHERE named.name_key = given.name_key AND kind = 'named'
     AND NOT EXISTS (SELECT FROM bot WHERE (name, version, owner_id) = (named.name, named.version, holder_id))
)
SELECT holder_id FROM given;

-- name: delete_trial(match_id)
DELETE FROM match WHERE id = :match_id;

-- name: delete_bot(id)
-- Its upload goes too, unless another bot has it. A holder who has no version left loses the name,
-- unless an earlier holder's is still public.
WITH gone AS (
  DELETE FROM bot WHERE id = :id RETURNING name_key, owner_id, sha256
), released AS (
  UPDATE bot_name SET holder_id = NULL FROM gone
   WHERE bot_name.name_key = gone.name_key AND holder_id = gone.owner_id
     AND NOT EXISTS (SELECT FROM bot WHERE name_key = gone.name_key AND id <> :id
                                       AND (owner_id = gone.owner_id OR NOT private))
)
DELETE FROM upload USING gone WHERE upload.sha256 = gone.sha256
   AND NOT EXISTS (SELECT FROM bot WHERE sha256 = gone.sha256 AND id <> :id);

-- name: forget_unused_name(folded_name)
DELETE FROM bot_name WHERE folded_name(name_key) = :folded_name AND holder_id IS NULL
   AND NOT EXISTS (SELECT FROM bot WHERE name_key = bot_name.name_key);
