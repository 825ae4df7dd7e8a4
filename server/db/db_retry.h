/* How long an attempt waits for a database that is away, or whose disk is full. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "base/failure.h"

/* For one thread at a time. */
typedef struct {
    int64_t match_id;
    const atomic_bool *stop;
    bool has_waited, has_reported_full;
} db_retry;

/* After a query, first tried at `since_ns`, has failed: pauses, and says whether to try again. */
bool db_retry_allows(db_retry *self, int64_t since_ns, const failure *why);
