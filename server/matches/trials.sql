-- name: add_trial(bot_id, match_id, courtesy_s)
WITH marked AS (
  UPDATE match SET purpose = 'trial',
                   queue_time = queue_time + make_interval(secs => :courtesy_s)
   WHERE id = :match_id
) INSERT INTO trial (bot_id, match_id) VALUES (:bot_id, :match_id);

-- name: record_findings(match_id, outcome, skipped_turns, stack_trace, notes)
-- The match is locked before its trial, as it is by one who deletes the bot.
UPDATE trial SET outcome = :outcome, skipped_turns = :skipped_turns, stack_trace = :stack_trace,
                 notes = :notes
 WHERE match_id = (SELECT id FROM match WHERE id = :match_id FOR NO KEY UPDATE);
