#include "bots/builder.h"

#include <stdlib.h>

#include "base/log.h"
#include "base/text.h"
#include "bots/builder.sql.h"
#include "db/sql.h"
#include "hosts/native_compiler.h"

const job_kind BUILD_JOB = {"build", SQL_RENEW_LEASE, SQL_HAND_BACK, .lose = SQL_LOSE_ATTEMPT};

bool builder_claim(database *db, const char *worker_name, int lease_s, json_t *runtimes,
                   build_claim *claim, failure *why) {
    *claim = (build_claim){0};
    sql_rows *rows =
        SQL(db, why, SQL_CLAIM_BUILD, sql_text(worker_name), sql_int(lease_s), sql_json(runtimes));
    if (sql_count(rows) > 0) {
        sql_row row = {rows, 0};
        claim->held = (lease){&BUILD_JOB, row_int64(row, "id"), row_int(row, "attempt"), lease_s};
        const char *name = row_text(row, "hosted_name");
        claim->hosted_name = name == NULL || name[0] == '\0' ? NULL : text_copy(name);
    }
    return sql_take_bytes(rows, "content", &claim->sources);
}

static bool store_failure(database *db, lease held, const failure *cause, json_t *errors,
                          const atomic_bool *stop, failure *why) {
    if (*stop) {
        return lease_hand_back(db, held, why);
    }
    if (!failure_is_users(cause)) {
        log_error("build %lld: %s", (long long)held.job_id, cause->message);
        return lease_fail(db, held, cause, why);
    }
    return lease_check_fence(SQL(db, why, SQL_STORE_ERRORS, sql_int(held.job_id),
                                 sql_int(held.attempt), sql_text(failure_name(cause)),
                                 sql_text(cause->message), sql_json(json_incref(errors))),
                             why);
}

void builder_run(database *db, host_supply *supply, build_claim *claim, const atomic_bool *stop) {
    lease held = claim->held;
    log_info("build %lld: starting attempt %d", (long long)held.job_id, held.attempt);
    buffer jar = {0};
    json_t *errors = json_array();
    failure cause;
    failure why;
    bytes sources = buffer_bytes(&claim->sources);
    bool is_built = claim->hosted_name == NULL
                        ? compiler_build(supply, sources, stop, &jar, errors, &cause)
                        : native_compiler_build(supply, sources, claim->hosted_name, stop, &jar,
                                                errors, &cause);
    bool is_stored =
        is_built ? lease_check_fence(SQL(db, &why, SQL_STORE_JAR, sql_int(held.job_id),
                                         sql_int(held.attempt), sql_bytes(buffer_bytes(&jar))),
                                     &why)
                 : store_failure(db, held, &cause, errors, stop, &why);
    if (!is_stored && why.code != CODE_LEASE_LOST) {
        job_log_failure("store the outcome of a build", &why); /* its lease will run out */
    }
    json_decref(errors);
    buffer_free(&jar);
    buffer_free(&claim->sources);
    free(claim->hosted_name);
}
