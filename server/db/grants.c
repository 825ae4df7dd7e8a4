#include "db/grants.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "db/grants.sql.h"
#include "db/migrations.h"
#include "db/sql.h"

/*
 * All that a worker may do, its statements' triggers included. A new table is closed to it until
 * it is listed here, and so is a new column of a table whose columns are named.
 */
static const char *const PRIVILEGES[] = {
    "SELECT ON migration, match, entrant, attempt, trial, upload, build, share, ladder,"
    " ladder_entry, tournament, result, pairing, memory, worker, live_worker, queue_head",
    "SELECT (id, name) ON arena",
    "SELECT (tournament_id, account_id) ON member",
    "SELECT (id, name, role, share_id) ON account",
    "SELECT (id, name, name_key, version, kind, members, sha256, owner_id, private, public_logs,"
    " runtimes, online_until) ON bot",
    "UPDATE (state, attempt, losses, worker, lease_expires_at, content, problem, error,"
    " public_error, errors, started_at, ended_at) ON build",
    "UPDATE (state, attempt, failures, not_before, lease_expires_at, rounds_played, turns,"
    " turn_budget_ms, rules_version, error, public_error, started_at, ended_at, differing_round,"
    " differing_turn) ON match",
    "UPDATE (rank, score, survival, last_survivor_bonus, bullet_damage, bullet_bonus, ram_damage,"
    " ram_bonus, firsts, seconds, thirds, skipped_turns, outcome) ON entrant",
    "INSERT, UPDATE (rules_version, ended_at, outcome, error) ON attempt",
    "INSERT, DELETE, SELECT (match_id, attempt, number, turns, results, recording) ON round",
    "INSERT, SELECT (match_id) ON match_stats",
    "INSERT, SELECT ON match_script, match_memory",
    "UPDATE (outcome, skipped_turns, stack_trace, notes) ON trial",
    "UPDATE (spent_s, turn_s) ON share",
    "UPDATE (revision, activity, fed_by, fed_until) ON ladder",
    "INSERT ON match, entrant", /* to feed ladders */
    "USAGE ON SEQUENCE match_id_seq",
    "INSERT, UPDATE (content, saved_at) ON memory",
    "INSERT ON result",
    "INSERT, UPDATE ON pairing",
    "SELECT, INSERT, UPDATE ON runtime_set",
    "INSERT, UPDATE, DELETE ON worker",
};

/* Table by table, since the schema may hold some of another owner's. `role` is quoted already. */
static void append_revocations(buffer *script, const json_t *tables, const char *role) {
    for (size_t i = 0; i < json_array_size(tables); i++) {
        buffer_printf(script, "REVOKE ALL ON %s FROM %s;",
                      json_string_value(json_array_get(tables, i)), role);
    }
}

static bool set_privileges(database *transaction, const char *name, failure *why) {
    json_t *names = sql_take_object(SQL(transaction, why, SQL_QUOTE_NAMES, sql_text(name)));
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

static bool check_confined(database *transaction, const char *role, failure *why) {
    sql_rows *rows = SQL(transaction, why, SQL_FIND_EXCESS, sql_text(role));
    bool confined = sql_count(rows) == 0 ||
                    FAIL(why, FAILURE_INVALID, "the role \"%s\" could reach credentials: %s", role,
                         row_text((sql_row){rows, 0}, "excess"));
    return sql_done(rows) && confined;
}

static bool check_exists(database *transaction, const char *role, failure *why) {
    bool exists = false;
    return (!text_is_valid(role, strlen(role)) ||
            sql_take_any(SQL(transaction, why, SQL_FIND_ROLE, sql_text(role)), &exists)) &&
           (exists || FAIL(why, FAILURE_INVALID,
                           "there is no role \"%s\"; make it first, with CREATE ROLE", role));
}

bool db_grant_worker(database *db, const char *role, failure *why) {
    database *transaction = db_begin(db, why);
    bool owns = false;
    bool granted =
        transaction != NULL && migrations_lock(transaction, &owns, why) &&
        (owns || FAIL(why, FAILURE_INVALID,
                      "only the tables' owner can grant; use the --database that serve uses")) &&
        check_exists(transaction, role, why) && set_privileges(transaction, role, why) &&
        check_confined(transaction, role, why) &&
        sql_done(SQL(transaction, why, SQL_REMEMBER_ROLE, sql_text(role)));
    return db_end(transaction, granted, why);
}

bool grants_refresh(database *transaction, failure *why) {
    /* An operator who has dropped a role, or taken all its privileges, means it. */
    json_t *roles =
        sql_take_column(sql_query(transaction, SQL_LIST_REMEMBERED_ROLES, NULL, 0, why));
    bool good = roles != NULL;
    for (size_t i = 0; good && i < json_array_size(roles); i++) {
        good = set_privileges(transaction, json_string_value(json_array_get(roles, i)), why);
    }
    json_decref(roles);
    return good;
}
