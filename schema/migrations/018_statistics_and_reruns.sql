-- Matches gain statistics, and keep what it takes to play them again.

-- Each column is a list with an object for each seat. Batches read only the first.
CREATE TABLE match_stats (
    match_id bigint CONSTRAINT match_stats_key PRIMARY KEY
        CONSTRAINT match_stats_has_match REFERENCES match ON DELETE CASCADE,
    sums     jsonb NOT NULL,
    details  jsonb NOT NULL
);

-- The robots' seeds, and when each was late. A rerun has it from the start, and others once sealed.
CREATE TABLE match_script (
    match_id bigint CONSTRAINT match_script_key PRIMARY KEY
        CONSTRAINT match_script_has_match REFERENCES match ON DELETE CASCADE,
    script   jsonb -- NULL if it was too long to keep
);

-- The saved data that an entrant began with, if it had any.
CREATE TABLE match_memory (
    match_id bigint CONSTRAINT match_memory_has_match REFERENCES match ON DELETE CASCADE,
    ordinal  integer,
    content  bytea, -- as in `memory`; NULL once the replay is pruned
    CONSTRAINT match_memory_key PRIMARY KEY (match_id, ordinal)
);
ALTER TABLE match_memory ALTER content SET STORAGE EXTERNAL;

ALTER TABLE match
    ADD rerun_of bigint CONSTRAINT match_has_original REFERENCES match ON DELETE SET NULL,
    ADD differing_round integer, -- of a finished rerun; 0 if it was reproduced
    ADD differing_turn integer;
CREATE INDEX match_by_original ON match (rerun_of) WHERE rerun_of IS NOT NULL;

-- For lists. The scheduler fills in those of comparisons that finished earlier.
ALTER TABLE comparison ADD verdict text;
