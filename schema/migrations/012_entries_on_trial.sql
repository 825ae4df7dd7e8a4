-- An entry that was made before its bot's trial had ended. If the trial fails, the entry is undone.

-- Only the root's row counts.
ALTER TABLE ladder_entry
    ADD on_trial boolean NOT NULL DEFAULT false,
    ADD replaced_by bigint; -- the bot whose entry retired this one
-- Serves finding those whose trials have ended.
CREATE INDEX ladder_entry_on_trial ON ladder_entry (ladder_id) WHERE on_trial;

ALTER TABLE tournament_entry
    ADD on_trial boolean NOT NULL DEFAULT false,
    ADD fallback_id bigint CONSTRAINT tournament_entry_has_fallback REFERENCES bot, -- what it replaced
    ADD CONSTRAINT tournament_entry_falls_back_on_trial CHECK (on_trial OR fallback_id IS NULL);

-- A trial that we could not play, or that was cancelled, holds nothing against its bot.
CREATE VIEW ended_trial AS
SELECT bot_id, (state = 'finished' AND outcome <> 'ok') IS TRUE AS failed
  FROM trial JOIN match ON match.id = match_id WHERE state NOT IN ('queued', 'running');
