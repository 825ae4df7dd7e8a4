#include "erasure/erasure.h"

#include "accounts/accounts.h"
#include "db/sql.h"
#include "erasure/erasure.sql.h"
#include "ladders/ladders.h"

static bool retire_from_ladders(database *transaction, int64_t account_id, failure *why) {
    sql_rows *rows = SQL(transaction, why, SQL_LIST_LADDER_ENTRIES, sql_int(account_id));
    bool good = true;
    for (sql_row row = {rows, 0}; good && row.index < sql_count(rows); row.index++) {
        ladder_record ladder;
        good =
            ladder_lock_for_change(transaction, NULL, row_int64(row, "ladder_id"), &ladder, why) &&
            ladder_retire(transaction, &ladder, row_int64(row, "bot_id"), false, why);
    }
    return sql_done(rows) && good;
}

/* Its bots could never play the bouts that are left. */
static bool check_in_no_running_tournament(database *transaction, int64_t account_id,
                                           failure *why) {
    sql_rows *rows = SQL(transaction, why, SQL_LOCK_TOURNAMENTS, sql_int(account_id));
    sql_row first = {rows, 0};
    bool is_free = sql_count(rows) == 0 || !row_bool(first, "is_playing") ||
                   FAIL(why, FAILURE_CONFLICT, "its bot plays in %s; wait until that has ended",
                        row_text(first, "slug"));
    return sql_done(rows) && is_free;
}

static bool erase_bots(database *transaction, int64_t account_id, failure *why) {
    json_t *erased = sql_take_object(SQL(transaction, why, SQL_ERASE_BOTS, sql_int(account_id)));
    bool good =
        erased != NULL && sql_done(SQL(transaction, why, SQL_ERASE_UPLOADS,
                                       sql_json(json_incref(json_field(erased, "hashes")))));
    json_decref(erased);
    return good;
}

/* In the order in which other requests take their locks. */
static bool erase(database *transaction, int64_t id, failure *why) {
    return account_lock(transaction, id, why) && retire_from_ladders(transaction, id, why) &&
           check_in_no_running_tournament(transaction, id, why) &&
           sql_done(SQL(transaction, why, SQL_LEAVE_TOURNAMENTS, sql_int(id))) &&
           sql_done(SQL(transaction, why, SQL_STOP_MATCHES, sql_int(id))) &&
           sql_done(SQL(transaction, why, SQL_ERASE_LOGS, sql_int(id))) &&
           erase_bots(transaction, id, why) &&
           sql_done(SQL(transaction, why, SQL_ERASE_ACCOUNT, sql_int(id)));
}

static bool handle_erase_account(http_request *req) {
    account_record account;
    return account_find(req->db, req->word, &account, &req->why) &&
           (account.id != 0 ||
            FAIL(&req->why, FAILURE_NOT_FOUND, "there is no account \"%s\"", req->word)) &&
           (!account.is_admin || FAIL(&req->why, FAILURE_CONFLICT,
                                      "%s is an admin; make it an author first", req->word)) &&
           erase(req->db, account.id, &req->why) &&
           sql_done(SQL(req->db, &req->why, SQL_AUDIT_ERASURE, sql_int(req->who.account_id),
                        sql_int(account.id))) &&
           respond_nothing(req);
}

/* The usual entry in the audit trail would keep the name. */
const route ERASURE_ROUTES[] = {
    {"DELETE", API_PREFIX "/accounts/*", handle_erase_account, ACTION_ADMINISTER,
     .is_unrecorded = true},
    {0},
};
