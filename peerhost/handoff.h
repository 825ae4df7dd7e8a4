/*
 * The one seam between the server and a peer host: a block of shared memory, in which they take
 * turns. The server writes a request and bumps `requests`; the host writes its reply and sets
 * `replies` to match. Each sleeps on the other's counter with a futex.
 *
 * A message is a run of doubles and a run of bytes; server/hosts/requests.c and replies.c define
 * them. The host is built into the server, so the two never differ in version.
 */
#pragma once

#include <linux/futex.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
    HANDOFF_FD = 3,
    HANDOFF_MAX_NUMBERS = 16 * 1024,
    HANDOFF_MAX_REQUEST_BYTES = 80 * 1024 * 1024, /* a robot's files; unused pages cost nothing */
    HANDOFF_MAX_REPLY_BYTES = 256 * 1024,
    HANDOFF_CONSOLE_BYTES = 256 * 1024,
};

/* Exit statuses of a host. Java itself uses 1 for a crash and 3 for a full heap. */
enum { HOST_EXIT_OUT_OF_MEMORY = 3, HOST_EXIT_SETUP_FAILED = 70, HOST_EXIT_BY_ROBOT = 71 };

typedef struct {
    uint32_t number_count;
    uint32_t byte_count;
    double numbers[HANDOFF_MAX_NUMBERS];
} handoff_message;

/* See server/hosts/capacity.h. */
typedef struct {
    int16_t core; /* where to answer a request; negative for anywhere */
    bool yields;  /* whether either side begins a wait by yielding */
} handoff_placement;

typedef struct {
    _Atomic uint32_t requests; /* starts at 1: the first reply says that the host is ready */
    _Atomic uint32_t replies;
    _Atomic uint32_t console_written;           /* bytes ever written to the ring; wraps around */
    _Atomic uint8_t server_sleeps, host_sleeps; /* one that does not need not be woken */
    handoff_placement placement;
    _Atomic uint32_t given_up; /* a request on which the robot hangs: end its thread, and reply */
    int64_t spent_ns;          /* the robot's CPU time since the last reply */
    handoff_message request, reply;
    uint8_t console[HANDOFF_CONSOLE_BYTES];
    uint8_t reply_bytes[HANDOFF_MAX_REPLY_BYTES];
    uint8_t request_bytes[HANDOFF_MAX_REQUEST_BYTES];
} handoff;

/*
 * On a shared core, letting the others have their go costs about half of sleeping and waking. That
 * saves 13% of a match's CPU time with small real robots, and 27% with the samples. A match with
 * cores to itself sleeps: spinning is slower there, and takes at least a fifth more CPU time.
 */
static inline void handoff_yield(_Atomic uint32_t *counter, uint32_t unchanged) {
    enum { MOST_YIELDS = 4 };
    for (int i = 0; i < MOST_YIELDS && atomic_load(counter) == unchanged; i++) {
        sched_yield();
    }
}

static inline void handoff_wake(_Atomic uint32_t *counter) {
    syscall(SYS_futex, counter, FUTEX_WAKE, 1, NULL, NULL, 0);
}

/* Sleeps while the counter holds `value`, but may return early. A NULL timeout is endless. */
static inline void handoff_sleep(_Atomic uint32_t *counter, uint32_t value,
                                 const struct timespec *timeout) {
    syscall(SYS_futex, counter, FUTEX_WAIT, value, timeout, NULL, 0);
}
