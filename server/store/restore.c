/*
 * A restore is one transaction, so that a failure or a kill at any point changes nothing.
 *
 * A Tankard that is running holds copies of what it has read, and matches in play, which must not
 * reach the restored tables. So its connections are ended. Each new one first reads the table
 * `migration`, which waits for our lock, and then shows that it is another table: see
 * connections_pin().
 */
#include "store/backup.h"

#include <stdlib.h>

#include "base/log.h"
#include "base/text.h"
#include "store/dump_file.h"
#include "store/grants.h"
#include "store/migrations.h"

/*
 * Drops what the tables' owner has in their schema, which may hold others' things as well. An
 * object with no owner in pg_shdepend belongs to the cluster's first superuser, number 10.
 */
static const char DROP_OURS[] =
    "DO $$ DECLARE statement text; BEGIN"
    "  FOREACH statement IN ARRAY ARRAY("
    "    SELECT format('DROP %s IF EXISTS %s CASCADE', object.type, object.identity)"
    "      FROM pg_class AS ours, pg_depend AS member,"
    "           pg_identify_object(member.classid, member.objid, 0) AS object"
    "     WHERE ours.oid = 'migration'::regclass AND member.refobjid = ours.relnamespace"
    "       AND member.refclassid = 'pg_namespace'::regclass"
    "       AND object.type IN ('table', 'view', 'materialized view', 'sequence', 'function',"
    "                           'procedure', 'type', 'collation')"
    "       AND NOT EXISTS (SELECT FROM pg_depend WHERE deptype IN ('e', 'i')"
    "                          AND (classid, objid, objsubid) = (member.classid, member.objid, 0))"
    "       AND ours.relowner = coalesce("
    "             (SELECT refobjid FROM pg_shdepend JOIN pg_database ON pg_database.oid = dbid"
    "               WHERE datname = current_database() AND deptype = 'o'"
    "                 AND (classid, objid) = (member.classid, member.objid)), 10))"
    "  LOOP EXECUTE statement; END LOOP;"
    "END $$";

/*
 * In schemas 4 to 12 a bot's name_key is generated as lower(name), which follows the database's
 * locale, while bot_name holds the keys that the backup's locale gave. This finds a collation that
 * gives those keys, and if need be generates the column anew under it. "C" is tried first: it keeps
 * Émile and émile apart, where another would fit too, but give one's bots to the other's owner.
 */
static const char MEND_NAME_KEYS[] =
    "DO $$ DECLARE key text; fits boolean; is_same boolean; BEGIN"
    "  IF (SELECT max(version) FROM migration) NOT BETWEEN 4 AND 12 THEN RETURN; END IF;"
    "  FOR key IN SELECT format('lower(name COLLATE %s)', oid::regcollation) FROM pg_collation"
    "              WHERE collencoding IN (-1, pg_char_to_encoding('UTF8'))"
    "              ORDER BY collname <> 'C', collname <> 'default', collprovider = 'i', collname"
    "  LOOP"
    "    EXECUTE format('SELECT bool_and(%1$s COLLATE \"C\" IN (SELECT name_key FROM bot_name)),"
    "                           bool_and(%1$s COLLATE \"C\" = name_key) FROM bot', key)"
    "       INTO fits, is_same;"
    "    CONTINUE WHEN NOT fits;"
    "    IF NOT is_same THEN"
    "      EXECUTE format('ALTER TABLE bot DROP name_key,"
    "                        ADD name_key text GENERATED ALWAYS AS (%s) STORED', key);"
    "    END IF;"
    "    RETURN;"
    "  END LOOP;"
    "END $$";

static bool refuse_to_overwrite(maintenance *session, failure *why) {
    sql_rows *rows = sql_query(&session->db,
                               "SELECT (SELECT count(*) FROM bot) AS bots,"
                               "       (SELECT count(*) FROM match) AS matches",
                               NULL, 0, why);
    if (rows != NULL) {
        failure_set(why, FAILURE_CONFLICT,
                    "%s is in use already (bots: %lld, matches: %lld); --overwrite replaces all "
                    "that it holds",
                    session->name, (long long)row_int64((sql_row){rows, 0}, "bots"),
                    (long long)row_int64((sql_row){rows, 0}, "matches"));
    }
    sql_free(rows);
    return false;
}

/* Roles are not in a backup, so those that this database's workers have are carried over. */
static json_t *list_worker_roles(maintenance *session, failure *why) {
    bool has_table = false;
    if (!sql_take_any(sql_query(&session->db, "SELECT WHERE to_regclass('worker_role') IS NOT NULL",
                                NULL, 0, why),
                      &has_table)) {
        return NULL;
    }
    return !session->has_tankard || !has_table
               ? json_array()
               : sql_take_column(
                     sql_query(&session->db,
                               "SELECT name FROM worker_role JOIN pg_roles ON rolname = name"
                               " WHERE has_table_privilege(oid, 'migration', 'SELECT')",
                               NULL, 0, why));
}

static bool grant_worker_roles(store *db, const json_t *roles, failure *why) {
    bool granted = sql_script(db, "DELETE FROM worker_role", why);
    for (size_t i = 0; granted && i < json_array_size(roles); i++) {
        granted = store_grant_worker(db, json_string_value(json_array_get(roles, i)), why);
    }
    return granted;
}

/* Only a role with pg_signal_backend may end the connections of another role, as workers have. */
static bool end_other_sessions(store *db, const json_t *worker_roles, failure *why) {
    bool ended =
        sql_done(SQL(db, why,
                     "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                     " WHERE datname = current_database() AND pid <> pg_backend_pid()"
                     "   AND (application_name IN ('tankard', current_setting('application_name'))"
                     "        OR usename = current_user OR $1 ? usename::text)"
                     "   AND backend_type IS DISTINCT FROM 'autovacuum worker'",
                     sql_json(json_deep_copy(worker_roles))));
    if (!ended) {
        failure_prefix(why, "cannot disconnect the workers, so stop them first");
    }
    return ended;
}

static bool clear_database(store *db, const json_t *worker_roles, failure *why) {
    return sql_script(db, "LOCK TABLE migration", why) &&
           end_other_sessions(db, worker_roles, why) && sql_script(db, DROP_OURS, why);
}

/* The tables go to the schema that they came from, where Tankard must then look first. */
static bool prepare_schema(store *db, const char *schema, failure *why) {
    json_t *creations =
        sql_take_column(SQL(db, why,
                            "SELECT format('CREATE SCHEMA %I', $1)"
                            " WHERE NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = $1)",
                            sql_text(schema)));
    const char *creation = json_string_value(json_array_get(creations, 0));
    bool is_first = false;
    bool made = creations != NULL && (creation == NULL || sql_script(db, creation, why));
    json_decref(creations);
    return made &&
           sql_take_any(SQL(db, why, "SELECT WHERE current_schema() = $1", sql_text(schema)),
                        &is_first) &&
           (is_first || FAIL(why, FAILURE_INVALID,
                             "the backup's tables are in the schema \"%s\", which must come first "
                             "in the search_path of Tankard's role",
                             schema));
}

static bool load(const dump_file *file, store *db, failure *why) {
    static const char RESET[] = "RESET search_path; RESET check_function_bodies";
    if (!prepare_schema(db, file->schema, why) || !dump_file_load(file, DUMP_TABLES, db, why) ||
        !dump_file_load(file, DUMP_ROWS, db, why) || !sql_script(db, RESET, why) ||
        !sql_script(db, MEND_NAME_KEYS, why)) {
        return false;
    }
    log_info("building indexes, and checking constraints");
    return dump_file_load(file, DUMP_CONSTRAINTS, db, why) && sql_script(db, RESET, why);
}

static bool replace_tables(maintenance *session, const dump_file *file, failure *why) {
    store *db = &session->db;
    log_info("restoring into %s, with pg_restore %d", session->name, file->tool.version);
    json_t *worker_roles = list_worker_roles(session, why);
    bool replaced = worker_roles != NULL &&
                    sql_script(db,
                               "SET statement_timeout = 0; SET lock_timeout = 0;"
                               "SET idle_in_transaction_session_timeout = 0;"
                               "BEGIN ISOLATION LEVEL READ COMMITTED",
                               why) &&
                    (!session->has_tankard || clear_database(db, worker_roles, why)) &&
                    load(file, db, why) && migrations_apply(db, why) &&
                    grant_worker_roles(db, worker_roles, why) && sql_script(db, "ANALYZE", why);
    json_decref(worker_roles);
    if (!replaced) {
        failure_prefix(why, "nothing was restored");
    }
    return replaced && sql_script(db, "COMMIT", why);
}

bool store_restore(const database_place *place, int file_fd, bool may_overwrite, failure *why) {
    dump_file file;
    maintenance session = {0};
    bool done = dump_file_open(&file, file_fd, place, why) &&
                maintenance_open(&session, place, true, why) &&
                (!session.has_tankard || may_overwrite || refuse_to_overwrite(&session, why)) &&
                replace_tables(&session, &file, why);
    maintenance_close(&session);
    dump_file_close(&file);
    return done;
}
