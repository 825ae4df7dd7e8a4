/* Time in nanoseconds. */
#pragma once

#include <stdint.h>
#include <time.h>

#define MILLISECOND_NS INT64_C(1000000)
#define SECOND_NS INT64_C(1000000000)

/* Reads any clock; 0 if it is gone, as an ended process's CPU clock is. */
static inline int64_t clock_read_ns(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return now.tv_sec * SECOND_NS + now.tv_nsec;
}

/* Monotonic time, for deadlines. */
static inline int64_t clock_now_ns(void) {
    return clock_read_ns(CLOCK_MONOTONIC);
}

/* For waiting in slices, so as to notice a stop: the end of the next one, or else the deadline. */
static inline int64_t clock_slice_end_ns(int64_t slice_ns, int64_t deadline_ns) {
    int64_t end_ns = clock_now_ns() + slice_ns;
    return deadline_ns < end_ns ? deadline_ns : end_ns;
}

static inline struct timespec clock_timespec(int64_t time_ns) {
    return (struct timespec){.tv_sec = time_ns / SECOND_NS, .tv_nsec = time_ns % SECOND_NS};
}

/* Milliseconds since 1970, for timestamps. */
static inline int64_t clock_timestamp_ms(void) {
    return clock_read_ns(CLOCK_REALTIME) / MILLISECOND_NS;
}
