-- name: add_correction(tournament_id, row)
INSERT INTO correction (tournament_id, kind, entry_id, bout, meeting, match_ids, account_id, reason)
SELECT :tournament_id, kind, entry_id, bout, meeting, coalesce(match_ids, '{}'), account_id, reason
  FROM jsonb_populate_record(NULL::correction, :row)
RETURNING id;

-- name: find_latecomer(tournament_id, name)
SELECT account.id, EXISTS (SELECT FROM correction
                            WHERE tournament_id = :tournament_id AND account_id = account.id
                              AND entry_id IS NULL AND undone_at IS NULL) AS has_permit
  FROM account, tournament
 WHERE name = lower(:name COLLATE "C") AND tournament.id = :tournament_id
   AND (NOT members_only OR is_member(account.id, :tournament_id));

-- name: use_permit(id, entry_id, earlier_bot_id)
UPDATE correction SET entry_id = :entry_id, earlier_bot_id = :earlier_bot_id WHERE id = :id;

-- name: undo_correction(tournament_id, id)
UPDATE correction SET undone_at = now()
 WHERE tournament_id = :tournament_id AND id = :id AND undone_at IS NULL
RETURNING kind = 'late' AND entry_id IS NOT NULL AS has_hand_in, entry_id, earlier_bot_id,
          EXISTS (SELECT FROM correction AS later
                   WHERE later.tournament_id = :tournament_id AND later.id > :id AND later.kind = 'late'
                     AND later.entry_id = correction.entry_id AND later.undone_at IS NULL)
          AS is_superseded;

-- name: take_back_hand_in(entry_id, earlier_bot_id)
WITH forgotten AS (
  DELETE FROM hand_in USING tournament_entry AS entry
   WHERE entry.id = :entry_id AND hand_in.bot_id IS DISTINCT FROM :earlier_bot_id
     AND (hand_in.tournament_id, hand_in.bot_id) = (entry.tournament_id, entry.bot_id)
), restored AS (
  UPDATE tournament_entry SET bot_id = :earlier_bot_id, on_trial = false, fallback_id = NULL
   WHERE id = :entry_id AND :earlier_bot_id IS NOT NULL
)
DELETE FROM tournament_entry WHERE id = :entry_id AND :earlier_bot_id IS NULL;

-- name: list_corrections(tournament_id, id, after, limit)
SELECT correction.id, correction.kind, bout, entry.bot_id,
       (SELECT name FROM account WHERE id = coalesce(account_id, bot.owner_id)) AS account,
       reason, correction.created_at, undone_at
  FROM correction LEFT JOIN tournament_entry AS entry ON entry.id = entry_id
  LEFT JOIN bot ON bot.id = entry.bot_id
 WHERE correction.tournament_id = :tournament_id AND (:id IS NULL OR correction.id = :id)
   AND (:after IS NULL OR correction.id < :after)
 ORDER BY correction.id DESC LIMIT :limit;
