-- name: read_arenas(name, after, limit)
SELECT * FROM arena
 WHERE (:name IS NULL OR name = :name) AND (:after IS NULL OR id < :after)
 ORDER BY id DESC LIMIT :limit;

-- name: put_arena(name, url, bot_secret, controller_secret)
-- ON CONFLICT guards only one of the two unique keys, so the lock has two such upserts take turns.
INSERT INTO arena (name, url, bot_secret, controller_secret)
SELECT :name, :url, :bot_secret, :controller_secret
  FROM pg_advisory_xact_lock('arena'::regclass::oid::bigint)
    ON CONFLICT ON CONSTRAINT arena_name_unique
    DO UPDATE SET url = :url, bot_secret = :bot_secret, controller_secret = :controller_secret
RETURNING created_at = now() AS is_new;

-- name: list_arenas(name, after, limit)
SELECT id, name, url, created_at FROM arena
 WHERE (:name IS NULL OR name = :name) AND (:after IS NULL OR id < :after)
 ORDER BY id DESC LIMIT :limit;
