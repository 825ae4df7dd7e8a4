-- What replays and the web admin add: cues, debug drawings, backdrops, and a list of the workers.

ALTER TABLE match
    ADD pruned_at timestamptz, -- its recordings are gone; its results stay
    ADD pinned boolean NOT NULL DEFAULT false, -- its recordings are never pruned
    ADD replay_bytes bigint; -- their size, once something has wanted to know
-- Serves pruning.
CREATE INDEX match_prunable ON match (ended_at) INCLUDE (replay_bytes)
    WHERE ended_at IS NOT NULL AND pruned_at IS NULL AND NOT pinned;
-- Serves counting those that ended lately.
CREATE INDEX match_by_end ON match (ended_at) WHERE ended_at IS NOT NULL;
-- Serves listing by rules.
CREATE INDEX match_by_rules ON match ((settings ->> 'rules'), id);

ALTER TABLE round
    ALTER recording DROP NOT NULL,
    ADD debug_track bytea; -- as replay/debug_track.h describes it
ALTER TABLE round ALTER debug_track SET STORAGE EXTERNAL; -- already compressed

CREATE TABLE cue (
    id         bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT cue_key PRIMARY KEY,
    match_id   bigint NOT NULL CONSTRAINT cue_has_match REFERENCES match ON DELETE CASCADE,
    round      integer NOT NULL,
    kind       text NOT NULL CONSTRAINT cue_kind_known CHECK (kind IN ('delay', 'pause', 'skip')),
    first_turn integer NOT NULL,
    last_turn  integer NOT NULL,
    ms         integer, -- the delay; or the pause, which is NULL until resumed
    caption    text NOT NULL,
    CONSTRAINT cue_in_order CHECK (first_turn BETWEEN 1 AND last_turn)
);
-- Serves reading a match's cues.
CREATE INDEX cue_by_match ON cue (match_id, id);

CREATE TABLE backdrop (
    ladder_id  bigint CONSTRAINT backdrop_key PRIMARY KEY
        CONSTRAINT backdrop_has_ladder REFERENCES ladder ON DELETE CASCADE,
    content    bytea NOT NULL
);

-- Each process that plays matches renews its row for as long as it runs.
CREATE TABLE worker (
    name       text CONSTRAINT worker_key PRIMARY KEY,
    version    text NOT NULL,
    slots      integer NOT NULL,
    started_at timestamptz NOT NULL DEFAULT now(),
    seen_at    timestamptz NOT NULL DEFAULT now()
);
