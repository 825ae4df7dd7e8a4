#include "db/restore.h"

#include "base/log.h"
#include "db/dump_file.h"
#include "db/grants.h"
#include "db/maintenance.h"
#include "db/migrations.h"
#include "db/restore.sql.h"
#include "db/sql.h"

static bool refuse_to_overwrite(maintenance *session, failure *why) {
    sql_rows *rows = sql_query(&session->db, SQL_COUNT_CONTENTS, NULL, 0, why);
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
    if (!sql_take_any(sql_query(&session->db, SQL_HAS_WORKER_ROLES, NULL, 0, why), &has_table)) {
        return NULL;
    }
    return !session->has_tankard || !has_table
               ? json_array()
               : sql_take_column(sql_query(&session->db, SQL_LIST_WORKER_ROLES, NULL, 0, why));
}

static bool grant_worker_roles(database *db, const json_t *roles, failure *why) {
    bool granted = sql_script(db, SQL_FORGET_WORKER_ROLES, why);
    for (size_t i = 0; granted && i < json_array_size(roles); i++) {
        granted = db_grant_worker(db, json_string_value(json_array_get(roles, i)), why);
    }
    return granted;
}

/* Only a role with pg_signal_backend may end the connections of another role, as workers have. */
static bool end_other_sessions(database *db, const json_t *worker_roles, failure *why) {
    bool ended =
        sql_done(SQL(db, why, SQL_END_OTHER_SESSIONS, sql_json(json_deep_copy(worker_roles))));
    if (!ended) {
        failure_prefix(why, "cannot disconnect the workers, so stop them first");
    }
    return ended;
}

static bool clear_database(database *db, const json_t *worker_roles, failure *why) {
    return sql_script(db, SQL_LOCK_MIGRATIONS, why) && end_other_sessions(db, worker_roles, why) &&
           sql_script(db, SQL_DROP_OURS, why);
}

/* The tables go to the schema that they came from, where Tankard must then look first. */
static bool prepare_schema(database *db, const char *schema, failure *why) {
    json_t *creations = sql_take_column(SQL(db, why, SQL_WRITE_SCHEMA_CREATION, sql_text(schema)));
    const char *creation = json_string_value(json_array_get(creations, 0));
    bool is_first = false;
    bool made = creations != NULL && (creation == NULL || sql_script(db, creation, why));
    json_decref(creations);
    return made && sql_take_any(SQL(db, why, SQL_IS_FIRST_SCHEMA, sql_text(schema)), &is_first) &&
           (is_first || FAIL(why, FAILURE_INVALID,
                             "the backup's tables are in the schema \"%s\", which must come first "
                             "in the search_path of Tankard's role",
                             schema));
}

static bool load(const dump_file *file, database *db, failure *why) {
    static const char RESET[] = "RESET search_path; RESET check_function_bodies";
    if (!prepare_schema(db, file->schema, why) || !dump_file_load(file, DUMP_TABLES, db, why) ||
        !dump_file_load(file, DUMP_ROWS, db, why) || !sql_script(db, RESET, why) ||
        !sql_script(db, SQL_MEND_NAME_KEYS, why)) {
        return false;
    }
    log_info("building indexes, and checking constraints");
    return dump_file_load(file, DUMP_CONSTRAINTS, db, why) && sql_script(db, RESET, why);
}

static bool replace_tables(maintenance *session, const dump_file *file, failure *why) {
    database *db = &session->db;
    log_info("restoring into %s, with pg_restore %d", session->name, file->tool.version);
    json_t *worker_roles = list_worker_roles(session, why);
    bool replaced = worker_roles != NULL && sql_script(db, SQL_BEGIN_RESTORE, why) &&
                    (!session->has_tankard || clear_database(db, worker_roles, why)) &&
                    load(file, db, why) && migrations_apply(db, why) &&
                    grant_worker_roles(db, worker_roles, why) && sql_script(db, "ANALYZE", why);
    json_decref(worker_roles);
    if (!replaced) {
        failure_prefix(why, "nothing was restored");
    }
    return replaced && sql_script(db, "COMMIT", why);
}

bool db_restore(const database_place *place, int file_fd, bool may_overwrite, failure *why) {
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
