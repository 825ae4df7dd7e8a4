-- name: count_contents()
SELECT (SELECT count(*) FROM bot) AS bots,
       (SELECT count(*) FROM match) AS matches;

-- name: has_worker_roles()
SELECT WHERE to_regclass('worker_role') IS NOT NULL;

-- name: list_worker_roles()
SELECT name FROM worker_role JOIN pg_roles ON rolname = name
 WHERE has_table_privilege(oid, 'migration', 'SELECT');

-- name: forget_worker_roles()
DELETE FROM worker_role;

-- name: end_other_sessions(worker_roles)
SELECT pg_terminate_backend(pid) FROM pg_stat_activity
 WHERE datname = current_database() AND pid <> pg_backend_pid()
   AND (application_name IN ('tankard', current_setting('application_name'))
        OR usename = current_user OR :worker_roles ? usename::text)
   AND backend_type IS DISTINCT FROM 'autovacuum worker';

-- name: lock_migrations()
LOCK TABLE migration;

-- name: drop_ours()
-- Drops what the tables' owner has in their schema, which may hold others' things as well. An
-- object with no owner in pg_shdepend belongs to the cluster's first superuser, number 10.
DO $$ DECLARE statement text; BEGIN
  FOREACH statement IN ARRAY ARRAY(
    SELECT format('DROP %s IF EXISTS %s CASCADE', object.type, object.identity)
      FROM pg_class AS ours, pg_depend AS member,
           pg_identify_object(member.classid, member.objid, 0) AS object
     WHERE ours.oid = 'migration'::regclass AND member.refobjid = ours.relnamespace
       AND member.refclassid = 'pg_namespace'::regclass
       AND object.type IN ('table', 'view', 'materialized view', 'sequence', 'function',
                           'procedure', 'type', 'collation')
       AND NOT EXISTS (SELECT FROM pg_depend WHERE deptype IN ('e', 'i')
                          AND (classid, objid, objsubid) = (member.classid, member.objid, 0))
       AND ours.relowner = coalesce(
             (SELECT refobjid FROM pg_shdepend JOIN pg_database ON pg_database.oid = dbid
               WHERE datname = current_database() AND deptype = 'o'
                 AND (classid, objid) = (member.classid, member.objid)), 10))
  LOOP EXECUTE statement; END LOOP;
END $$;

-- name: write_schema_creation(schema)
SELECT format('CREATE SCHEMA %I', :schema)
 WHERE NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = :schema);

-- name: is_first_schema(schema)
SELECT WHERE current_schema() = :schema;

-- name: mend_name_keys()
-- In schemas 4 to 12 a bot's name_key is generated as lower(name), which follows the database's
-- locale, while bot_name holds the keys that the backup's locale gave. This finds a collation that
-- gives those keys, and if need be generates the column anew under it. "C" is tried first: it keeps
-- Émile and émile apart, where another would fit too, but give one's bots to the other's owner.
DO $$ DECLARE key text; fits boolean; is_same boolean; BEGIN
  IF (SELECT max(version) FROM migration) NOT BETWEEN 4 AND 12 THEN RETURN; END IF;
  FOR key IN SELECT format('lower(name COLLATE %s)', oid::regcollation) FROM pg_collation
              WHERE collencoding IN (-1, pg_char_to_encoding('UTF8'))
              ORDER BY collname <> 'C', collname <> 'default', collprovider = 'i', collname
  LOOP
    EXECUTE format('SELECT bool_and(%1$s COLLATE "C" IN (SELECT name_key FROM bot_name)),
                           bool_and(%1$s COLLATE "C" = name_key) FROM bot', key)
       INTO fits, is_same;
    CONTINUE WHEN NOT fits;
    IF NOT is_same THEN
      EXECUTE format('ALTER TABLE bot DROP name_key,
                        ADD name_key text GENERATED ALWAYS AS (%s) STORED', key);
    END IF;
    RETURN;
  END LOOP;
END $$;

-- name: begin_restore()
SET statement_timeout = 0; SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
BEGIN ISOLATION LEVEL READ COMMITTED;
