-- A version belongs to whoever uploaded it, and only a name that has been published has a holder.
-- Robots are built from source, as jobs.

ALTER TABLE bot
    ADD owner_id bigint CONSTRAINT bot_has_owner REFERENCES account,
    ADD fingerprint bytea; -- of the files that were handed in, however they were packed
UPDATE bot SET owner_id = bot_name.owner_id FROM bot_name WHERE bot_name.name_key = bot.name_key;
ALTER TABLE bot
    ALTER owner_id SET NOT NULL,
    DROP CONSTRAINT bot_name_and_version_unique,
    ADD CONSTRAINT bot_version_unique_to_owner UNIQUE (name, version, owner_id);
CREATE UNIQUE INDEX bot_public_version_unique ON bot (name, version) WHERE NOT private;
-- Serves quotas, and listing an author's bots.
CREATE INDEX bot_by_owner ON bot (owner_id, id);

-- Its row stays the lock of all the versions, whoever owns them.
ALTER TABLE bot_name RENAME owner_id TO holder_id;
ALTER TABLE bot_name ALTER holder_id DROP NOT NULL;
DROP INDEX bot_name_by_owner;

CREATE OR REPLACE FUNCTION find_name_key(spelled text, folded text, account_id bigint) RETURNS text
    LANGUAGE sql STABLE AS $$
SELECT coalesce(
    (SELECT name_key FROM bot WHERE name = spelled LIMIT 1),
    (SELECT name_key FROM bot_name WHERE folded_name(name_key) = folded
      ORDER BY (holder_id = account_id) IS TRUE DESC, name_key LIMIT 1),
    folded)
$$;

CREATE OR REPLACE FUNCTION match_private_to(bot_ids bigint[], queued_by bigint) RETURNS bigint
    LANGUAGE sql STABLE AS $$
SELECT coalesce((SELECT id FROM account WHERE id = queued_by AND role = 'author'),
                CASE WHEN min(owner_id) = max(owner_id) THEN min(owner_id) ELSE 1 END)
  FROM bot WHERE id = ANY (bot_ids) AND private HAVING count(*) > 0
$$;

-- The bots that "NAME" or "NAME VERSION" stands for, either of which may follow "OWNER/".
CREATE FUNCTION bots_labelled(label text) RETURNS bigint[] LANGUAGE sql STABLE STRICT AS $$
SELECT ARRAY(
  SELECT id FROM bot WHERE name = label OR name || ' ' || version = label
  UNION
  SELECT bot.id FROM account JOIN bot ON owner_id = account.id
   WHERE account.name = split_part(label, '/', 1)
     AND substr(label, length(account.name) + 2) IN (bot.name, bot.name || ' ' || version))
$$;

-- A worker turns `content` from the source into the jar, and leaves the build 'compiled'. A server
-- then makes the bot, so that workers need no right to add one.
CREATE TABLE build (
    id               bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT build_key PRIMARY KEY,
    owner_id         bigint NOT NULL CONSTRAINT build_has_owner REFERENCES account,
    name             text COLLATE "C" NOT NULL,
    content          bytea,
    fingerprint      bytea NOT NULL,
    privacy          text NOT NULL, -- what the request wished
    wants_trial      boolean NOT NULL,
    state            text NOT NULL DEFAULT 'queued',
    attempt          integer NOT NULL DEFAULT 0, -- the latest; fences off the workers of the others
    losses           text[] NOT NULL DEFAULT '{}', -- how each lost attempt ended
    worker           text,
    lease_expires_at timestamptz,
    bot_id           bigint CONSTRAINT build_has_bot REFERENCES bot ON DELETE SET NULL,
    made_bot         boolean NOT NULL DEFAULT false, -- rather than finding it there already
    problem          text, -- the name of the problem's type
    error            text, -- for admins, since it may name the operator's machines
    public_error     text,
    errors           jsonb NOT NULL DEFAULT '[]', -- the compiler's
    created_at       timestamptz NOT NULL DEFAULT now(),
    started_at       timestamptz,
    ended_at         timestamptz,
    CONSTRAINT build_state_known
        CHECK (state IN ('queued', 'running', 'compiled', 'finished', 'failed')),
    CONSTRAINT build_leased_while_running CHECK ((state = 'running') = (lease_expires_at IS NOT NULL)),
    CONSTRAINT build_dated_once_ended CHECK ((state IN ('finished', 'failed')) = (ended_at IS NOT NULL)),
    CONSTRAINT build_holds_files_until_ended CHECK ((content IS NULL) = (ended_at IS NOT NULL))
);
ALTER TABLE build ALTER content SET STORAGE EXTERNAL;
-- Serves claiming, rescuing and quotas.
CREATE INDEX build_unended ON build (owner_id, id) WHERE ended_at IS NULL;
-- Serves taking turns between authors.
CREATE INDEX build_by_start ON build (owner_id, started_at);
-- Serves forgetting the old ones.
CREATE INDEX build_by_end ON build (ended_at);
-- Serves deleting a bot.
CREATE INDEX build_by_bot ON build (bot_id);

CREATE FUNCTION announce_build() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_notify('tankard_build', '');
    PERFORM pg_notify('tankard_news', json_build_object(
        'type', 'build', 'build_id', NEW.id, 'private_to', NEW.owner_id)::text);
    RETURN NULL;
END
$$;
CREATE TRIGGER build_announced AFTER INSERT OR UPDATE OF state ON build
    FOR EACH ROW EXECUTE FUNCTION announce_build();
