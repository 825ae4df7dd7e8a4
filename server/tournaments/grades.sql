-- name: list_hand_ins(tournament_id)
-- Each entry; the last hand-in of whoever has none, since it failed its trial; and each other member.
WITH entered AS (
  SELECT owner_id, bot_id FROM tournament_entry JOIN bot ON bot.id = bot_id
   WHERE tournament_id = :tournament_id
), handed AS (
  TABLE entered UNION ALL
  (SELECT DISTINCT ON (owner_id) owner_id, bot_id FROM hand_in JOIN bot ON bot.id = bot_id
    WHERE tournament_id = :tournament_id AND owner_id NOT IN (SELECT owner_id FROM entered)
    ORDER BY owner_id, handed_in_at DESC)
)
SELECT account.name AS account, coalesce(member.display_name, account.display_name) AS display_name,
       roster_id, handed.bot_id, bot.name, version, handed_in_at,
       CASE WHEN state IN ('queued', 'running') THEN 'pending' WHEN state = 'finished' THEN outcome END
       AS trial, (handed.bot_id IN (SELECT bot_id FROM entered)) IS TRUE AS entered
  FROM handed FULL JOIN (SELECT * FROM member WHERE tournament_id = :tournament_id) AS member
       ON account_id = handed.owner_id
  JOIN account ON account.id = coalesce(handed.owner_id, account_id)
  LEFT JOIN bot ON bot.id = handed.bot_id
  LEFT JOIN hand_in ON (hand_in.tournament_id, hand_in.bot_id) = (:tournament_id, handed.bot_id)
  LEFT JOIN trial ON trial.bot_id = handed.bot_id LEFT JOIN match ON match.id = match_id
 ORDER BY account.id, handed.bot_id;

-- name: list_reference_bots(tournament_id)
SELECT bot_id, name, version FROM reference_bot JOIN bot ON id = bot_id
 WHERE tournament_id = :tournament_id ORDER BY bot_id;
