#include "jobs/lease.h"

#include "base/log.h"
#include "db/sql.h"

/*
 * A job has failed once this many of its attempts have failed, or have outlived their leases. The
 * second is larger because a worker's death is seldom the doing of the job that it held.
 */
enum { MAX_FAILURES = 3, MAX_EXPIRIES = 8 };

bool lease_check_fence(sql_rows *rows, failure *why) {
    bool is_held = false;
    return sql_take_any(rows, &is_held) &&
           (is_held || FAIL_AS(why, CODE_LEASE_LOST, "it was cancelled, or its lease ran out"));
}

bool lease_renew(database *db, lease held, failure *why) {
    return lease_check_fence(SQL(db, why, held.kind->renew, sql_int(held.job_id),
                                 sql_int(held.attempt), sql_int(held.seconds)),
                             why);
}

bool lease_hand_back(database *db, lease held, failure *why) {
    return lease_check_fence(
        SQL(db, why, held.kind->hand_back, sql_int(held.job_id), sql_int(held.attempt)), why);
}

bool lease_fail(database *db, lease held, const failure *cause, failure *why) {
    /* A job that is past a limit would only spend as long again. */
    int most = cause->kind == FAILURE_TOO_LARGE ? 1 : MAX_FAILURES;
    bool is_public = cause->code == CODE_TIME_LIMIT || cause->code == CODE_NEEDS_NAMESPACES;
    return lease_check_fence(SQL(db, why, held.kind->lose, sql_int(held.job_id),
                                 sql_int(held.attempt), sql_text("failed"),
                                 sql_text(cause->message),
                                 sql_text(is_public ? cause->message : NULL), sql_int(most)),
                             why);
}

log_subject job_log_subject(const job_kind *kind, int64_t id, int attempt) {
    return kind->is_match ? (log_subject){.match_id = id, .attempt = attempt} : (log_subject){0};
}

static void log_rescue(const job_kind *kind, sql_row row) {
    long long id = row_int64(row, "id");
    log_subject outer = log_about(job_log_subject(kind, id, row_int(row, "attempt")));
    log_warning("%s %lld: taken from %s, whose lease ran out", kind->noun, id,
                row_text(row, "worker"));
    log_about(outer);
}

bool lease_rescue(database *db, const job_kind *kind, failure *why) {
    bool good = true;
    for (bool found = true; good && found;) {
        sql_rows *rows = SQL(db, why, kind->lose, sql_id(0), sql_id(0), sql_text("expired"),
                             sql_text("its worker stopped renewing the lease"), sql_text(NULL),
                             sql_int(MAX_EXPIRIES));
        found = sql_count(rows) > 0;
        if (found) {
            log_rescue(kind, (sql_row){rows, 0});
        }
        good = sql_done(rows);
    }
    return good;
}

void job_log_failure(const char *task, const failure *why) {
    if (why->kind != FAILURE_UNAVAILABLE) {
        log_error("cannot %s: %s", task, why->message);
    }
}
