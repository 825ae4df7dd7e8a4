-- Accounts, what they own, and their share of the workers' time.

-- Whoever the queue is fair to: an account, a ladder or a tournament. See store/queue.c.
CREATE TABLE share (
    id      bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT share_key PRIMARY KEY,
    spent_s double precision NOT NULL DEFAULT 0, -- worker time
    turn_s  double precision NOT NULL DEFAULT 0 -- what it had spent when it last had a fair turn
);

CREATE FUNCTION new_share() RETURNS bigint LANGUAGE sql
    AS 'INSERT INTO share DEFAULT VALUES RETURNING id';

CREATE TABLE account (
    id               bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT account_key PRIMARY KEY,
    name             text NOT NULL CONSTRAINT account_name_unique UNIQUE,
    role             text NOT NULL CONSTRAINT account_role_known CHECK (role IN ('admin', 'author')),
    password_hash    text, -- Argon2id, in libsodium's encoding
    disabled         boolean NOT NULL DEFAULT false,
    quota_bots       integer, -- these three are NULL where the server's default holds
    quota_storage_mb integer,
    quota_matches    integer,
    share_id         bigint NOT NULL DEFAULT new_share() CONSTRAINT account_has_share REFERENCES share,
    created_at       timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT account_first_stays_admin CHECK (id <> 1 OR role = 'admin' AND NOT disabled)
);
-- Account 1 and share 1. The server's own token is theirs, as is all that came before accounts.
INSERT INTO account (name, role) VALUES ('admin', 'admin');

-- A browser's session is a token too, which travels in a cookie.
ALTER TABLE token
    ADD account_id bigint NOT NULL DEFAULT 1 CONSTRAINT token_has_account REFERENCES account,
    ADD kind text NOT NULL DEFAULT 'api'
        CONSTRAINT token_kind_known CHECK (kind IN ('api', 'session', 'link')),
    ADD expires_at timestamptz,
    ADD last_used_at timestamptz,
    ALTER name DROP NOT NULL,
    ADD CONSTRAINT token_named_if_api CHECK ((kind = 'api') = (name IS NOT NULL)),
    DROP CONSTRAINT token_name_unique,
    ADD CONSTRAINT token_name_unique UNIQUE (account_id, name);

CREATE TABLE invitation (
    id         bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT invitation_key PRIMARY KEY,
    sha256     bytea NOT NULL CONSTRAINT invitation_secret_unique UNIQUE,
    note       text NOT NULL,
    used_by    bigint CONSTRAINT invitation_has_user REFERENCES account,
    expires_at timestamptz NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);

-- Each request by which an admin changed something.
CREATE TABLE audit (
    id         bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT audit_key PRIMARY KEY,
    account_id bigint NOT NULL CONSTRAINT audit_has_account REFERENCES account,
    method     text NOT NULL,
    path       text NOT NULL,
    request    jsonb NOT NULL, -- its fields and parameters, without secrets
    location   text, -- what it made
    created_at timestamptz NOT NULL DEFAULT now()
);

-- A name is owned with all its versions, and in any case, so that nobody can pose as another.
CREATE TABLE bot_name (
    name_key text CONSTRAINT bot_name_key PRIMARY KEY,
    owner_id bigint NOT NULL CONSTRAINT bot_name_has_owner REFERENCES account
);
-- Serves quotas, and listing an author's bots.
CREATE INDEX bot_name_by_owner ON bot_name (owner_id);
INSERT INTO bot_name SELECT DISTINCT lower(name), 1 FROM bot;

ALTER TABLE bot
    ADD name_key text GENERATED ALWAYS AS (lower(name)) STORED
        CONSTRAINT bot_has_name REFERENCES bot_name,
    ADD private boolean NOT NULL DEFAULT false,
    ADD public_file boolean NOT NULL DEFAULT false,
    ADD public_logs boolean NOT NULL DEFAULT false,
    ADD CONSTRAINT bot_private_in_all CHECK (NOT (private AND (public_file OR public_logs)));
-- Serves finding a name's versions.
CREATE INDEX bot_by_name_key ON bot (name_key);

ALTER TABLE match
    ADD owner_id bigint DEFAULT 1 CONSTRAINT match_has_owner REFERENCES account,
    ADD share_id bigint NOT NULL DEFAULT 1 CONSTRAINT match_has_share REFERENCES share;
ALTER TABLE match ALTER owner_id DROP DEFAULT, ALTER share_id DROP DEFAULT;
-- Serves listing an account's matches.
CREATE INDEX match_by_owner ON match (owner_id, id) WHERE owner_id IS NOT NULL;
-- Serves the quota of matches, and finding what a ladder or a tournament has in hand.
CREATE INDEX match_unended ON match (share_id) WHERE state IN ('queued', 'running');

-- However an attempt ends, its time is charged.
CREATE FUNCTION charge_share() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE share SET spent_s = spent_s + extract(epoch FROM now() - OLD.started_at)
     WHERE id = OLD.share_id;
    RETURN NULL;
END
$$;
CREATE TRIGGER match_charged AFTER UPDATE OF state ON match
    FOR EACH ROW WHEN (OLD.state = 'running' AND NEW.state <> 'running')
    EXECUTE FUNCTION charge_share();
