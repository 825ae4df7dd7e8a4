-- A ladder that was made without naming rules takes those of its bots, until it has a result or a key.

ALTER TABLE ladder ADD rules_follow_entries boolean NOT NULL DEFAULT false;
