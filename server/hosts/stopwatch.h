/*
 * Times a process that we are waiting for, so that a busy machine changes nothing: it counts the
 * CPU time used and the time spent asleep, and not the time spent waiting for a processor. No I/O.
 */
#pragma once

#include <stdint.h>

#include "hosts/activity.h"

/* Sample at least this often. A longer gap means that we were held up, and counts as no more. */
enum { STOPWATCH_LONGEST_STEP_NS = 10 * 1000 * 1000 };

typedef struct {
    int64_t cpu_ns, asleep_ns;
    int64_t waited_ns; /* whatever the process was doing */
    int64_t last_now_ns, last_process_cpu_ns;
} stopwatch;

/* Both take the monotonic clock and the process's CPU clock. */
stopwatch stopwatch_started(int64_t now_ns, int64_t process_cpu_ns);
void stopwatch_sample(stopwatch *watch, int64_t now_ns, int64_t process_cpu_ns, activity seen);
