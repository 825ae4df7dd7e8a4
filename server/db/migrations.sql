-- name: lock_schema()
-- The lock's number spells "tankard".
SELECT pg_advisory_xact_lock(x'74616e6b617264'::bigint);

-- name: may_change_schema()
SELECT WHERE coalesce((SELECT pg_has_role(relowner, 'USAGE') FROM pg_class
                        WHERE oid = to_regclass('migration')),
                      has_schema_privilege(current_schema(), 'CREATE'));

-- name: read_version()
SELECT max(version) AS latest FROM migration;

-- name: may_read_schema()
SELECT WHERE has_table_privilege(to_regclass('migration'), 'SELECT');

-- name: list_names()
SELECT name FROM bot UNION SELECT name_key FROM bot_name;

-- name: set_folded_names(folded_names)
SELECT FROM set_config('tankard.folded_names', :folded_names::text, true);

-- name: note_migration(version)
INSERT INTO migration (version) VALUES (:version);

-- name: create_migration_table()
CREATE TABLE IF NOT EXISTS migration (
  version integer CONSTRAINT migration_key PRIMARY KEY,
  applied_at timestamptz NOT NULL DEFAULT now());
