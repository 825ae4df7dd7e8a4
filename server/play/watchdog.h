/*
 * Keeps the time of one robot's host from outside: waits for its replies, says whose fault it is
 * when none comes, and holds the kernel's count of its CPU time against its account.
 */
#pragma once

#include <stdatomic.h>

#include "hosts/host.h"
#include "play/cpu_account.h"

/* Starts as all zeros, but for `allowed` and `stop`. */
typedef struct {
    host *peer;
    budget allowed;
    const atomic_bool *stop; /* may be NULL */

    /* The owner keeps these three up to date. */
    int rounds;    /* begun so far */
    int64_t turns; /* played so far, in all of them */
    int time;      /* the turn that the robot is answering */

    /* For the whole match, whichever host. */
    int64_t idle_ns; /* asleep, in answers that came in the end */
    int64_t hung_ns; /* running or asleep, in those that did not */

    /* For this host. */
    jvm_threads jvm;
    int64_t process_cpu_ns, jvm_cpu_ns; /* as last read */
    int64_t uncharged_ns;               /* the CPU time of its hangs */
    int64_t next_audit_ns;              /* by the clock */
    cpu_account account;                /* unused if there is no budget */
    bool is_in_long_turn;
} watchdog;

typedef enum {
    WATCH_REPLIED,
    WATCH_HUNG,    /* on this answer. That is the robot's doing, as are the next two */
    WATCH_STALLED, /* it has passed a limit for the whole match */
    WATCH_CRASHED,
    WATCH_FAILED, /* our doing, or the match was told to stop */
} watch_verdict;

void watchdog_change_host(watchdog *dog, host *peer);

/* Call it once for each host, when it has loaded its robot. */
void watchdog_open_account(watchdog *dog);

/* Call it before asking for the first or last answer of a round. */
void watchdog_begin_long_turn(watchdog *dog);

/* Sets `why` for all but WATCH_REPLIED. */
watch_verdict watchdog_await(watchdog *dog, host_reply *reply, failure *why);

/* After WATCH_HUNG, has the host stop its robot's thread, and briefly awaits its reply likewise. */
watch_verdict watchdog_stop_robot(watchdog *dog, host_reply *reply, failure *why);

/* For orders that have just come: the worse of the peer's own count and the kernel's. */
int64_t watchdog_turns_late(watchdog *dog, int64_t declared_ns);

/* Call it for each turn that the robot takes or skips. */
void watchdog_pass_turn(watchdog *dog);

/* Call it each turn that a host is not awaited. False if its threads have used too much CPU time.
 */
bool watchdog_audit(watchdog *dog, failure *why);
