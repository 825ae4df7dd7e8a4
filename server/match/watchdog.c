#include "match/watchdog.h"

#include "base/clock.h"

/*
 * Waiting is counted in slices rather than by the clock, so suspending the server costs no robot
 * its match. A slice is idle if the host barely ran: on a busy machine it still gets more than
 * that.
 */
static const int64_t SLICE_NS = 50 * MILLISECOND_NS;
static const int64_t IDLE_SLICE_CPU_NS = MILLISECOND_NS / 2;

/* Reading another process's clock is a system call, too dear for every turn. */
enum { REPLIES_PER_AUDIT = 64 };

/* The backstop for a robot that neither works nor quite sleeps. */
enum { WALL_TIME_PER_CPU_TIME = 20 };

/* One answer that is slow in coming. */
typedef struct {
    int64_t first_cpu_ns, last_cpu_ns;
    int64_t waited_ns, idle_ns;
} long_wait;

static double seconds(int64_t time_ns) {
    return (double)time_ns / SECOND_NS;
}

static bool is_within_match_limit(const watchdog *dog, int64_t cpu_ns, failure *why) {
    int64_t limit_ns = budget_match_limit_ns(dog->allowed, dog->rounds, dog->turns);
    return cpu_ns <= limit_ns ||
           FAIL(why, FAILURE_SYSTEM, "its threads used up the %.0f s of CPU time for %lld turns",
                seconds(limit_ns), (long long)dog->turns);
}

static void count_slice(watchdog *dog, long_wait *wait) {
    int64_t cpu_ns = host_cpu_ns(dog->peer);
    if (wait->waited_ns == 0) {
        wait->first_cpu_ns = cpu_ns;
    } else if (cpu_ns - wait->last_cpu_ns < IDLE_SLICE_CPU_NS) {
        wait->idle_ns += SLICE_NS;
        dog->idle_ns += SLICE_NS;
    }
    wait->last_cpu_ns = cpu_ns;
    wait->waited_ns += SLICE_NS;
}

static bool is_worth_waiting(const watchdog *dog, const long_wait *wait, failure *why) {
    int64_t limit_ns = budget_answer_limit_ns(dog->allowed, dog->time);
    if (wait->last_cpu_ns - wait->first_cpu_ns > limit_ns) {
        return FAIL(why, FAILURE_SYSTEM, "it used %.1f s of CPU time without taking a turn",
                    seconds(limit_ns));
    }
    if (wait->idle_ns > budget_idle_limit_ns(dog->allowed, 0) ||
        wait->waited_ns > WALL_TIME_PER_CPU_TIME * limit_ns) {
        return FAIL(why, FAILURE_SYSTEM, "it slept or blocked for %.1f s without taking a turn",
                    seconds(wait->waited_ns));
    }
    if (dog->idle_ns > budget_idle_limit_ns(dog->allowed, dog->turns)) {
        return FAIL(why, FAILURE_SYSTEM, "it slept or blocked for %.1f s in %lld turns",
                    seconds(dog->idle_ns), (long long)dog->turns);
    }
    return is_within_match_limit(dog, wait->last_cpu_ns, why);
}

static watch_verdict audit(watchdog *dog, failure *why) {
    bool is_due = ++dog->reply_count % REPLIES_PER_AUDIT == 0;
    return is_due && !is_within_match_limit(dog, host_cpu_ns(dog->peer), why) ? WATCH_STALLED
                                                                              : WATCH_REPLIED;
}

watch_verdict watchdog_await(watchdog *dog, host_reply *reply, failure *why) {
    long_wait wait = {0};
    while (dog->stop == NULL || !atomic_load(dog->stop)) {
        host_progress progress = host_wait(dog->peer, SLICE_NS, reply);
        if (progress == HOST_REPLIED) {
            return audit(dog, why);
        }
        if (progress == HOST_ENDED) {
            return host_explain_end(dog->peer, why) ? WATCH_CRASHED : WATCH_FAILED;
        }
        count_slice(dog, &wait);
        if (!is_worth_waiting(dog, &wait, why)) {
            return WATCH_STALLED;
        }
    }
    failure_set(why, FAILURE_UNAVAILABLE, "the match was stopped");
    return WATCH_FAILED;
}
