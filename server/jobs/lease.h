/*
 * A job is a row that one worker at a time works on. A claim starts a numbered attempt, under a
 * lease. Every later write names that attempt, and changes nothing once the job has been cancelled
 * or taken away: that is the fence. How jobs are claimed is up to each kind.
 */
#pragma once

#include "base/failure.h"
#include "base/log.h"
#include "db/database.h"

/* The statements for one table of jobs. Each returns a row if the attempt was still in force. */
typedef struct {
    const char *noun;      /* for the log */
    const char *renew;     /* (id, attempt, seconds) */
    const char *hand_back; /* (id, attempt) */
    /*
     * (id, attempt, outcome, error, public_error, most) ends the attempt, and queues the job again
     * unless `most` have ended so. Without an id, it takes any one whose lease has run out. It
     * returns the id, the attempt and the worker.
     */
    const char *lose;
    bool is_match; /* so its id goes into the log's field for matches */
} job_kind;

/* All zeros is no lease. */
typedef struct {
    const job_kind *kind;
    int64_t job_id;
    int attempt;
    int seconds;
} lease;

/* Frees the rows of a fenced statement, and fails with CODE_LEASE_LOST if it gave none. */
bool lease_check_fence(sql_rows *rows, failure *why);

bool lease_renew(database *db, lease held, failure *why);

/* Ends the attempt, and holds nothing against the job. */
bool lease_hand_back(database *db, lease held, failure *why);

/* Ends the attempt as one of the job's failures. */
bool lease_fail(database *db, lease held, const failure *cause, failure *why);

/* Ends every attempt whose lease has run out. Any number of processes may do so at once. */
bool lease_rescue(database *db, const job_kind *kind, failure *why);

log_subject job_log_subject(const job_kind *kind, int64_t id, int attempt);

/* Logs that a background task failed. The event bus reports that the database is away, once. */
void job_log_failure(const char *task, const failure *why);
