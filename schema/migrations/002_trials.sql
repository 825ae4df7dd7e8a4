-- A trial is a short match of a new bot against itself, which tells its author what is wrong.

ALTER TABLE match ADD purpose text NOT NULL DEFAULT 'requested'
    CONSTRAINT match_purpose_known CHECK (purpose IN ('requested', 'trial'));

-- The columns from `outcome` on are the findings. They count once the match has finished.
CREATE TABLE trial (
    bot_id        bigint CONSTRAINT trial_key PRIMARY KEY CONSTRAINT trial_has_bot REFERENCES bot,
    match_id      bigint NOT NULL CONSTRAINT trial_has_match REFERENCES match ON DELETE CASCADE,
    outcome       text,
    skipped_turns integer,
    stack_trace   text,
    notes         text, -- the server's, a line each
    CONSTRAINT trial_match_unique UNIQUE (match_id),
    CONSTRAINT trial_outcome_known CHECK (outcome IN ('ok', 'crashed', 'stalled', 'violated'))
);
