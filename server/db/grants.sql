-- name: quote_names(role)
SELECT quote_ident(:role) AS role, relnamespace::regnamespace::text AS schema,
       to_jsonb(ARRAY(SELECT oid::regclass::text FROM pg_class
                       WHERE relkind IN ('r', 'v') AND relowner = ours.relowner
                         AND relnamespace = ours.relnamespace)) AS tables
  FROM pg_class AS ours WHERE oid = 'migration'::regclass;

-- name: find_excess(role)
-- What our own grants cannot take away: the powers of the role, and of every role that it may
-- become. One who can create functions or schemas can slip code into the server's queries.
WITH credential (relation, field) AS (VALUES
  ('account', 'password_hash'), ('token', 'sha256'), ('invitation', 'sha256'),
  ('rumble_key', 'sha256'), ('bot', 'secret_sha256'), ('receipt', 'body'),
  ('arena', 'bot_secret'), ('arena', 'controller_secret')
), ours AS (
  SELECT relowner, relnamespace FROM pg_class WHERE oid = 'migration'::regclass
), found AS (
  SELECT rolname::text, CASE
    WHEN rolsuper THEN 'is a superuser'
    WHEN oid = relowner THEN 'owns the tables'
    WHEN rolcreaterole THEN 'has CREATEROLE'
    WHEN rolreplication THEN 'has REPLICATION'
    WHEN rolname IN ('pg_read_server_files', 'pg_write_server_files', 'pg_execute_server_program')
         THEN 'may use the server''s files'
    WHEN has_database_privilege(oid, current_database(), 'CREATE')
         THEN 'may create schemas in the database'
    WHEN has_schema_privilege(oid, relnamespace, 'CREATE')
         THEN 'may create objects beside the tables (try REVOKE CREATE ON SCHEMA '
              || relnamespace::regnamespace || ' FROM PUBLIC)'
    ELSE (SELECT 'has privileges on the table ' || relation FROM credential
           WHERE has_column_privilege(oid, relation, field, 'SELECT')
              OR has_any_column_privilege(oid, relation, 'INSERT, UPDATE')
              OR has_table_privilege(oid, relation, 'TRIGGER') LIMIT 1)
    END AS excess
    FROM pg_roles, ours WHERE pg_has_role(:role::name, oid, 'MEMBER')
)
SELECT CASE WHEN rolname = :role THEN 'it ' ELSE 'it belongs to ' || rolname || ', which ' END
       || excess AS excess
  FROM found WHERE excess IS NOT NULL ORDER BY rolname <> :role, rolname LIMIT 1;

-- name: find_role(role)
SELECT FROM pg_roles WHERE rolname = :role;

-- name: remember_role(role)
INSERT INTO worker_role VALUES (:role) ON CONFLICT DO NOTHING;

-- name: list_remembered_roles()
SELECT name FROM worker_role JOIN pg_roles ON rolname = name
 WHERE has_table_privilege(oid, 'migration', 'SELECT') AND NOT pg_has_role(
       oid, (SELECT relowner FROM pg_class WHERE oid = 'migration'::regclass),
       'MEMBER');
