/* Waits for one host's replies, and says whose fault it is when none comes. */
#pragma once

#include <stdatomic.h>

#include "match/budget.h"
#include "pool/host.h"

typedef struct {
    host *peer;
    budget allowed;
    const atomic_bool *stop; /* may be NULL */

    /* The owner keeps these three up to date. */
    int rounds;    /* begun so far */
    int64_t turns; /* played so far, in all of them */
    int time;      /* the turn that the robot is answering */

    int64_t idle_ns;
    unsigned audit_count;
} watchdog;

typedef enum {
    WATCH_REPLIED,
    WATCH_STALLED, /* the robot's doing, as is the next */
    WATCH_CRASHED,
    WATCH_FAILED, /* our doing, or the match was told to stop */
} watch_verdict;

/* Sets `why` for all but WATCH_REPLIED. */
watch_verdict watchdog_await(watchdog *dog, host_reply *reply, failure *why);

/* Call it each turn that a host is not awaited. False if its threads have used too much CPU time.
 */
bool watchdog_audit(watchdog *dog, failure *why);
