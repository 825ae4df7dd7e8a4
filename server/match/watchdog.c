#include "match/watchdog.h"

#include "base/clock.h"

/*
 * Waiting is counted in slices rather than by the clock, so suspending the server costs no robot
 * its match. A slice is idle if it ends with no thread of the host wanting a processor, so neither
 * does a machine that starves it. Where we cannot see that, it is idle if the host barely ran.
 */
static const int64_t SLICE_NS = 10 * MILLISECOND_NS;
static const int64_t IDLE_SLICE_CPU_NS = MILLISECOND_NS / 10;

/* Reading another process's clock is a system call, too dear for every turn. */
enum { CALLS_PER_AUDIT = 64 };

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
    return budget_check_cpu(cpu_ns, limit_ns, dog->turns, why);
}

static bool slice_was_idle(const watchdog *dog, const long_wait *wait, int64_t cpu_ns) {
    activity seen = host_activity(dog->peer);
    if (seen != ACTIVITY_HIDDEN) {
        return seen == ACTIVITY_ASLEEP;
    }
    return wait->waited_ns > 0 && cpu_ns - wait->last_cpu_ns < IDLE_SLICE_CPU_NS;
}

static void count_slice(watchdog *dog, long_wait *wait) {
    int64_t cpu_ns = host_cpu_ns(dog->peer);
    if (wait->waited_ns == 0) {
        wait->first_cpu_ns = cpu_ns;
    }
    if (slice_was_idle(dog, wait, cpu_ns)) {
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

bool watchdog_audit(watchdog *dog, failure *why) {
    return ++dog->audit_count % CALLS_PER_AUDIT != 0 ||
           is_within_match_limit(dog, host_cpu_ns(dog->peer), why);
}

watch_verdict watchdog_await(watchdog *dog, host_reply *reply, failure *why) {
    long_wait wait = {0};
    while (dog->stop == NULL || !atomic_load(dog->stop)) {
        host_progress progress = host_wait(dog->peer, SLICE_NS, reply);
        if (progress == HOST_REPLIED) {
            return watchdog_audit(dog, why) ? WATCH_REPLIED : WATCH_STALLED;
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
