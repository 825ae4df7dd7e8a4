/* How the threads of a match, in the server and in its hosts, keep to one core. */
#pragma once

#include <sched.h>

/*
 * Moves the calling thread to the core; or if that is negative, frees it to use any of `all`. On
 * one core, a thread that is woken should wait for its waker to sleep, as batch threads do. It is
 * only for speed, so a refusal is passed over.
 */
static inline void placement_move(int core, const cpu_set_t *all) {
    cpu_set_t chosen = *all;
    if (core >= 0) {
        CPU_ZERO(&chosen);
        CPU_SET(core, &chosen);
    }
    sched_setaffinity(0, sizeof chosen, &chosen);
    int policy = sched_getscheduler(0);
    if (policy == SCHED_OTHER || policy == SCHED_BATCH) { /* any other is the operator's choice */
        sched_setscheduler(0, core >= 0 ? SCHED_BATCH : SCHED_OTHER, &(struct sched_param){0});
    }
}
