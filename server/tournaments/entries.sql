-- name: find_replaced_entry(tournament_id, bot_id, is_sealed, per_account)
-- Another version of the bot; or else, if its owner has no entry to spare, their latest hand-in.
SELECT entry.id, entry.bot_id
  FROM tournament_entry AS entry JOIN bot ON bot.id = entry.bot_id
  JOIN bot AS new ON new.id = :bot_id LEFT JOIN hand_in USING (tournament_id, bot_id),
       LATERAL (SELECT bot.name_key = new.name_key AND (bot.owner_id = new.owner_id OR NOT :is_sealed)
                       AS is_version) AS kinship
 WHERE tournament_id = :tournament_id
   AND (is_version OR bot.owner_id = new.owner_id AND :per_account <= (
        SELECT count(*) FROM tournament_entry AS own JOIN bot AS entered ON entered.id = own.bot_id
         WHERE own.tournament_id = :tournament_id AND entered.owner_id = new.owner_id))
 ORDER BY is_version DESC, handed_in_at DESC LIMIT 1;

-- name: add_entry(tournament_id, bot_id, seed, on_trial, is_late)
-- One that is late is seeded last.
INSERT INTO tournament_entry (tournament_id, bot_id, seed, on_trial)
SELECT :tournament_id, :bot_id, CASE WHEN :is_late THEN max(seed) + 1 ELSE :seed END, :on_trial
  FROM tournament_entry WHERE tournament_id = :tournament_id
RETURNING id;

-- name: replace_entry(id, bot_id, seed, on_trial, is_late)
-- An entry on trial falls back on the last version that was not.
UPDATE tournament_entry
   SET bot_id = :bot_id, seed = CASE WHEN :is_late THEN seed ELSE coalesce(:seed, seed) END,
       on_trial = :on_trial,
       fallback_id = CASE WHEN :on_trial THEN nullif(coalesce(fallback_id, bot_id), :bot_id) END
 WHERE id = :id RETURNING id;

-- name: note_hand_in(tournament_id, bot_id)
-- Gives the number of entries.
WITH noted AS (
  INSERT INTO hand_in VALUES (:tournament_id, :bot_id)
      ON CONFLICT ON CONSTRAINT hand_in_key DO UPDATE SET handed_in_at = now()
)
SELECT count(*) FROM tournament_entry WHERE tournament_id = :tournament_id;

-- name: find_entry_owner(tournament_id, bot_id)
SELECT owner_id FROM tournament_entry JOIN bot ON bot.id = bot_id
 WHERE tournament_id = :tournament_id AND bot_id = :bot_id;

-- name: withdraw(tournament_id, bot_id, owner_id)
-- The hand-ins that it had replaced go with it.
WITH forgotten AS (
  DELETE FROM hand_in USING bot
   WHERE tournament_id = :tournament_id AND bot.id = bot_id AND owner_id = :owner_id
     AND bot_id NOT IN (SELECT unnest(ARRAY[bot_id, coalesce(fallback_id, bot_id)])
                          FROM tournament_entry WHERE tournament_id = :tournament_id AND bot_id <> :bot_id)
)
DELETE FROM tournament_entry WHERE tournament_id = :tournament_id AND bot_id = :bot_id;

-- name: find_reference_bot(tournament_id, id)
SELECT min(bot_id) AS id FROM reference_bot
 WHERE tournament_id = :tournament_id AND (:id IS NULL OR bot_id = :id) HAVING count(*) = 1;
