-- Bots, the match queue, recordings, and what guards the API's writes.

-- One jar can hold several bots, so files are kept by hash, apart from them.
CREATE TABLE upload (
    sha256  bytea CONSTRAINT upload_key PRIMARY KEY,
    content bytea NOT NULL,
    CONSTRAINT upload_matches_hash CHECK (sha256 = sha256(content))
);
ALTER TABLE upload ALTER content SET STORAGE EXTERNAL; -- already compressed

CREATE TABLE bot (
    id          bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT bot_key PRIMARY KEY,
    name        text NOT NULL,
    version     text NOT NULL,
    kind        text NOT NULL CONSTRAINT bot_kind_known CHECK (kind IN ('classic')),
    team        boolean NOT NULL,
    members     jsonb NOT NULL, -- one {name, version, advanced, droid, sentry} for each seat
    author      text NOT NULL,
    description text NOT NULL,
    webpage     text NOT NULL,
    code_size   integer NOT NULL,
    sha256      bytea NOT NULL CONSTRAINT bot_has_upload REFERENCES upload,
    created_at  timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT bot_name_and_version_unique UNIQUE (name, version),
    CONSTRAINT bot_has_members CHECK (jsonb_array_length(members) > 0)
);
-- Serves finding a bot by "name version".
CREATE INDEX bot_by_full_name ON bot ((name || ' ' || version));

CREATE TABLE match (
    id               bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT match_key PRIMARY KEY,
    state            text NOT NULL DEFAULT 'queued',
    settings         jsonb NOT NULL, -- as match_settings_json() writes them
    rules_version    text NOT NULL,
    queue_time       timestamptz NOT NULL DEFAULT now(), -- the earliest is claimed first
    not_before       timestamptz NOT NULL DEFAULT now(), -- delays a retry
    attempt          integer NOT NULL DEFAULT 0, -- the latest; fences off the workers of the others
    failures         integer NOT NULL DEFAULT 0, -- attempts lost, not counting those handed back
    lease_expires_at timestamptz,
    rounds_played    integer NOT NULL DEFAULT 0,
    turns            bigint NOT NULL DEFAULT 0,
    turn_budget_ms   double precision, -- the one that was in force
    error            text,
    created_at       timestamptz NOT NULL DEFAULT now(),
    started_at       timestamptz,
    ended_at         timestamptz,
    CONSTRAINT match_state_known
        CHECK (state IN ('queued', 'running', 'finished', 'failed', 'cancelled')),
    CONSTRAINT match_leased_while_running
        CHECK ((state = 'running') = (lease_expires_at IS NOT NULL)),
    CONSTRAINT match_dated_once_ended CHECK ((state IN ('queued', 'running')) = (ended_at IS NULL)),
    CONSTRAINT match_failed_with_cause CHECK ((state = 'failed') = (error IS NOT NULL))
);
-- Serves claiming.
CREATE INDEX match_queue ON match (queue_time, id) WHERE state = 'queued';
-- Serves listing by state, and the search for expired leases among the few that are running.
CREATE INDEX match_by_state ON match (state, id);

-- Every change of state is announced as "ID STATE", which wakes workers and waiting requests.
CREATE FUNCTION announce_match() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_notify('tankard_match', NEW.id || ' ' || NEW.state);
    RETURN NULL;
END
$$;
CREATE TRIGGER match_announced AFTER INSERT OR UPDATE OF state ON match
    FOR EACH ROW EXECUTE FUNCTION announce_match();

-- A bot in a match. The columns from `rank` on are its result, set as the match finishes.
CREATE TABLE entrant (
    match_id            bigint CONSTRAINT entrant_has_match REFERENCES match ON DELETE CASCADE,
    ordinal             integer, -- the order of entry, from 0
    bot_id              bigint NOT NULL CONSTRAINT entrant_has_bot REFERENCES bot,
    rank                integer,
    score               bigint,
    survival            bigint,
    last_survivor_bonus bigint,
    bullet_damage       bigint,
    bullet_bonus        bigint,
    ram_damage          bigint,
    ram_bonus           bigint,
    firsts              integer,
    seconds             integer,
    thirds              integer,
    skipped_turns       integer,
    outcome             text,
    CONSTRAINT entrant_key PRIMARY KEY (match_id, ordinal),
    CONSTRAINT entrant_outcome_known CHECK (outcome IN ('ok', 'crashed', 'stalled', 'violated')),
    CONSTRAINT entrant_result_whole CHECK (num_nulls(
        rank, score, survival, last_survivor_bonus, bullet_damage, bullet_bonus, ram_damage,
        ram_bonus, firsts, seconds, thirds, skipped_turns, outcome) IN (0, 13))
);
-- Serves listing a bot's matches.
CREATE INDEX entrant_by_bot ON entrant (bot_id, match_id);

-- Each time a worker started a match.
CREATE TABLE attempt (
    match_id   bigint CONSTRAINT attempt_has_match REFERENCES match ON DELETE CASCADE,
    number     integer,
    worker     text NOT NULL,
    started_at timestamptz NOT NULL DEFAULT now(),
    error      text, -- why it was lost, if it was
    CONSTRAINT attempt_key PRIMARY KEY (match_id, number)
);

CREATE TABLE round (
    match_id  bigint,
    attempt   integer,
    number    integer,
    turns     integer NOT NULL,
    results   jsonb NOT NULL, -- for this round alone: objects keyed like the columns of `entrant`
    log       jsonb NOT NULL, -- {turn, seat, from_server, text} in the order printed
    recording bytea NOT NULL,
    CONSTRAINT round_key PRIMARY KEY (match_id, attempt, number),
    CONSTRAINT round_has_attempt FOREIGN KEY (match_id, attempt) REFERENCES attempt ON DELETE CASCADE
);
ALTER TABLE round ALTER recording SET STORAGE EXTERNAL; -- already compressed

CREATE TABLE token (
    id         bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT token_key PRIMARY KEY,
    name       text NOT NULL CONSTRAINT token_name_unique UNIQUE,
    sha256     bytea NOT NULL CONSTRAINT token_secret_unique UNIQUE,
    created_at timestamptz NOT NULL DEFAULT now()
);

-- The answers to requests that carried an Idempotency-Key. A row is inserted as its request begins,
-- which holds up a concurrent twin, and gets its answer in the same transaction.
CREATE TABLE receipt (
    token_id    bigint CONSTRAINT receipt_has_token REFERENCES token ON DELETE CASCADE,
    key         text,
    fingerprint bytea NOT NULL,
    status      integer,
    location    text,
    body        bytea,
    created_at  timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT receipt_key PRIMARY KEY (token_id, key)
);
-- Serves forgetting the old ones.
CREATE INDEX receipt_by_age ON receipt (created_at);
