#include "store/grants.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "store/migrations.h"
#include "store/sql.h"

/*
 * All that a worker may do, its statements' triggers included. A new table is closed to it until
 * it is listed here, and so is a new column of a table whose columns are named.
 */
static const char *const PRIVILEGES[] = {
    "SELECT ON migration, match, entrant, attempt, trial, upload, bot_name, share, ladder,"
    " tournament, result, pairing, worker",
    "SELECT (id, name) ON account, arena",
    "SELECT (id, name, version, kind, members, sha256, name_key, private, public_logs) ON bot",
    "UPDATE (state, attempt, failures, not_before, lease_expires_at, rounds_played, turns,"
    " turn_budget_ms, rules_version, error, started_at, ended_at) ON match",
    "UPDATE (rank, score, survival, last_survivor_bonus, bullet_damage, bullet_bonus, ram_damage,"
    " ram_bonus, firsts, seconds, thirds, skipped_turns, outcome) ON entrant",
    "INSERT, UPDATE (rules_version, ended_at, outcome, error) ON attempt",
    "INSERT, DELETE, SELECT (match_id) ON round",
    "UPDATE (outcome, skipped_turns, stack_trace, notes) ON trial",
    "UPDATE (spent_s, turn_s) ON share",
    "UPDATE (revision) ON ladder",
    "INSERT ON result",
    "INSERT, UPDATE ON pairing",
    "INSERT, UPDATE, DELETE ON worker",
};

#define OUR_SCHEMA "(SELECT relnamespace FROM pg_class WHERE oid = 'migration'::regclass)"

/* Table by table, since the schema may hold some of another owner's. `role` is quoted already. */
static void append_revocations(buffer *script, const json_t *tables, const char *role) {
    for (size_t i = 0; i < json_array_size(tables); i++) {
        buffer_printf(script, "REVOKE ALL ON %s FROM %s;",
                      json_string_value(json_array_get(tables, i)), role);
    }
}

static bool set_privileges(store *transaction, const char *name, failure *why) {
    json_t *names = sql_take_object(
        SQL(transaction, why,
            "SELECT quote_ident($1) AS role, relnamespace::regnamespace::text AS schema,"
            "       to_jsonb(ARRAY(SELECT oid::regclass::text FROM pg_class"
            "                       WHERE relkind = 'r' AND relowner = ours.relowner"
            "                         AND relnamespace = ours.relnamespace)) AS tables"
            "  FROM pg_class AS ours WHERE oid = 'migration'::regclass",
            sql_text(name)));
    if (names == NULL) {
        return false;
    }
    const char *role = json_text_at(names, "role");
    buffer script = {0};
    append_revocations(&script, json_field(names, "tables"), role);
    buffer_printf(&script, "GRANT USAGE ON SCHEMA %s TO %s;", json_text_at(names, "schema"), role);
    for (size_t i = 0; i < COUNT_OF(PRIVILEGES); i++) {
        buffer_printf(&script, "GRANT %s TO %s;", PRIVILEGES[i], role);
    }
    bool set = sql_script(transaction, buffer_text(&script), why);
    buffer_free(&script);
    json_decref(names);
    return set;
}

/*
 * What our own grants cannot take away: the powers of the role, and of every role that it may
 * become. One who can create functions or schemas can slip code into the server's queries.
 */
static const char FIND_EXCESS[] =
    "WITH credential (relation, field) AS (VALUES"
    "  ('account', 'password_hash'), ('token', 'sha256'), ('invitation', 'sha256'),"
    "  ('rumble_key', 'sha256'), ('bot', 'secret_sha256'), ('receipt', 'body'),"
    "  ('arena', 'bot_secret'), ('arena', 'controller_secret')"
    "), found AS ("
    "  SELECT rolname::text, CASE"
    "    WHEN rolsuper THEN 'is a superuser'"
    "    WHEN oid = (SELECT relowner FROM pg_class WHERE oid = 'migration'::regclass)"
    "         THEN 'owns the tables'"
    "    WHEN rolcreaterole THEN 'has CREATEROLE'"
    "    WHEN rolreplication THEN 'has REPLICATION'"
    "    WHEN rolname IN ('pg_read_server_files', 'pg_write_server_files',"
    "                     'pg_execute_server_program') THEN 'may use the server''s files'"
    "    WHEN has_database_privilege(oid, current_database(), 'CREATE')"
    "         THEN 'may create schemas in the database'"
    "    WHEN has_schema_privilege(oid, " OUR_SCHEMA ", 'CREATE')"
    "         THEN 'may create objects beside the tables (try REVOKE CREATE ON SCHEMA '"
    "              || " OUR_SCHEMA "::regnamespace || ' FROM PUBLIC)'"
    "    ELSE (SELECT 'has privileges on the table ' || relation FROM credential"
    "           WHERE has_column_privilege(oid, relation, field, 'SELECT')"
    "              OR has_any_column_privilege(oid, relation, 'INSERT, UPDATE')"
    "              OR has_table_privilege(oid, relation, 'TRIGGER') LIMIT 1)"
    "    END AS excess FROM pg_roles WHERE pg_has_role($1::name, oid, 'MEMBER')"
    ") SELECT CASE WHEN rolname = $1 THEN 'it ' ELSE 'it belongs to ' || rolname || ', which ' END"
    "         || excess AS excess"
    "    FROM found WHERE excess IS NOT NULL ORDER BY rolname <> $1, rolname LIMIT 1";

static bool check_confined(store *transaction, const char *role, failure *why) {
    sql_rows *rows = SQL(transaction, why, FIND_EXCESS, sql_text(role));
    bool confined = sql_count(rows) == 0 ||
                    FAIL(why, FAILURE_INVALID, "the role \"%s\" could reach credentials: %s", role,
                         row_text((sql_row){rows, 0}, "excess"));
    return sql_done(rows) && confined;
}

static bool check_exists(store *transaction, const char *role, failure *why) {
    bool exists = false;
    return (!text_is_valid(role, strlen(role)) ||
            sql_take_any(
                SQL(transaction, why, "SELECT FROM pg_roles WHERE rolname = $1", sql_text(role)),
                &exists)) &&
           (exists || FAIL(why, FAILURE_INVALID,
                           "there is no role \"%s\"; make it first, with CREATE ROLE", role));
}

bool store_grant_worker(store *db, const char *role, failure *why) {
    store *transaction = store_begin(db, why);
    bool owns = false;
    bool granted =
        transaction != NULL && migrations_lock(transaction, &owns, why) &&
        (owns || FAIL(why, FAILURE_INVALID,
                      "only the tables' owner can grant; use the --database that serve uses")) &&
        check_exists(transaction, role, why) && set_privileges(transaction, role, why) &&
        check_confined(transaction, role, why) &&
        sql_done(SQL(transaction, why, "INSERT INTO worker_role VALUES ($1) ON CONFLICT DO NOTHING",
                     sql_text(role)));
    return store_end(transaction, granted, why);
}

bool grants_refresh(store *transaction, failure *why) {
    /* An operator who has dropped a role, or taken all its privileges, means it. */
    json_t *roles = sql_take_column(
        sql_query(transaction,
                  "SELECT name FROM worker_role JOIN pg_roles ON rolname = name"
                  " WHERE has_table_privilege(oid, 'migration', 'SELECT') AND NOT pg_has_role("
                  "       oid, (SELECT relowner FROM pg_class WHERE oid = 'migration'::regclass),"
                  "       'MEMBER')",
                  NULL, 0, why));
    bool good = roles != NULL;
    for (size_t i = 0; good && i < json_array_size(roles); i++) {
        good = set_privileges(transaction, json_string_value(json_array_get(roles, i)), why);
    }
    json_decref(roles);
    return good;
}
