#include "play/watchdog.h"

#include "base/clock.h"

/* Reading another process's clock is a system call, too dear for every turn of a light robot. */
#define AUDIT_PAUSE_NS MILLISECOND_NS

/* How much CPU time beyond its allowance, or how much sleep, shows that a robot hangs. */
#define FIRST_HANG_PATIENCE_NS (5 * SECOND_NS)
#define LATER_HANG_PATIENCE_NS SECOND_NS
#define STOP_PATIENCE_NS (500 * MILLISECOND_NS)

/* At the usual budget, enough for a robot to hang in each of 35 rounds. */
#define MAX_HUNG_NS (60 * SECOND_NS)

/* Machine code could think on the JVM's threads, so their time is free only up to this. */
#define MAX_FREE_JVM_NS (10 * SECOND_NS)

/* The backstop for a robot that neither works nor quite sleeps. */
enum { WALL_TIME_PER_CPU_TIME = 20 };

static double seconds(int64_t time_ns) {
    return (double)time_ns / SECOND_NS;
}

static bool has_account(const watchdog *dog) {
    return dog->account.allowed.turn_ns > 0;
}

/* The JVM's threads are read last, so that an error is in the robot's favour. */
static int64_t read_robot_cpu_ns(watchdog *dog) {
    int64_t process_ns = host_cpu_ns(dog->peer);
    int64_t jvm_ns = jvm_threads_cpu_ns(&dog->jvm);
    dog->jvm_cpu_ns =
        jvm_ns == JVM_THREADS_UNKNOWN || jvm_ns > MAX_FREE_JVM_NS ? MAX_FREE_JVM_NS : jvm_ns;
    return process_ns - dog->jvm_cpu_ns;
}

void watchdog_change_host(watchdog *dog, host *peer) {
    dog->peer = peer;
    dog->process_cpu_ns = dog->uncharged_ns = 0;
}

/* Where the JVM's threads cannot be told apart, the robot has all of their share from the start. */
static void open_account(watchdog *dog) {
    int64_t used_ns = read_robot_cpu_ns(dog);
    dog->account = cpu_account_open(dog->allowed, used_ns > 0 ? used_ns : 0);
}

void watchdog_open_account(watchdog *dog) {
    if (dog->allowed.turn_ns > 0) {
        dog->jvm = host_jvm_threads(dog->peer);
        open_account(dog);
    }
}

void watchdog_begin_long_turn(watchdog *dog) {
    dog->is_in_long_turn = has_account(dog);
    if (dog->is_in_long_turn) {
        cpu_account_begin_long_turn(&dog->account, read_robot_cpu_ns(dog));
    }
}

static void read_clock_if_due(watchdog *dog) {
    int64_t now_ns = clock_now_ns();
    if (now_ns >= dog->next_audit_ns) {
        dog->next_audit_ns = now_ns + AUDIT_PAUSE_NS;
        dog->process_cpu_ns = host_cpu_ns(dog->peer);
    }
}

static bool is_within_match_limits(const watchdog *dog, failure *why) {
    if (dog->idle_ns > budget_idle_limit_ns(dog->allowed, dog->turns)) {
        return FAIL(why, FAILURE_SYSTEM, "it slept or blocked for %.1f s in %lld turns",
                    seconds(dog->idle_ns), (long long)dog->turns);
    }
    int64_t limit_ns = budget_match_limit_ns(dog->allowed, dog->rounds, dog->turns);
    return budget_check_cpu(dog->process_cpu_ns - dog->uncharged_ns, limit_ns, dog->turns, why);
}

bool watchdog_audit(watchdog *dog, failure *why) {
    read_clock_if_due(dog);
    return is_within_match_limits(dog, why);
}

/* /proc is read only for a robot that seems late by the JVM's last figure. */
int64_t watchdog_turns_late(watchdog *dog, int64_t declared_ns) {
    int64_t declared = budget_turns_late(dog->allowed, dog->time, declared_ns);
    if (!has_account(dog) ||
        cpu_account_turns_late(&dog->account, dog->process_cpu_ns - dog->jvm_cpu_ns) <= declared) {
        return declared;
    }
    int64_t counted = cpu_account_turns_late(&dog->account, read_robot_cpu_ns(dog));
    return counted > declared ? counted : declared;
}

void watchdog_pass_turn(watchdog *dog) {
    cpu_account_earn_turn(&dog->account);
}

typedef struct {
    int64_t cpu_ns, asleep_ns;
} wait_limits;

static bool is_worth_waiting(const stopwatch *wait, wait_limits limits, failure *why) {
    if (wait->cpu_ns > limits.cpu_ns) {
        return FAIL(why, FAILURE_SYSTEM, "it used %.1f s of CPU time without taking a turn",
                    seconds(limits.cpu_ns));
    }
    return (wait->asleep_ns <= limits.asleep_ns &&
            wait->waited_ns <= WALL_TIME_PER_CPU_TIME * FIRST_HANG_PATIENCE_NS + limits.cpu_ns) ||
           FAIL(why, FAILURE_SYSTEM, "it slept or blocked for %.1f s without taking a turn",
                seconds(wait->waited_ns));
}

/* The stopwatch starts only once an answer is slow in coming. */
static watch_verdict wait_within(watchdog *dog, wait_limits limits, stopwatch *wait,
                                 host_reply *reply, failure *why) {
    for (bool is_timing = false; dog->stop == NULL || !atomic_load(dog->stop); is_timing = true) {
        host_progress progress = host_wait(dog->peer, STOPWATCH_LONGEST_STEP_NS, reply);
        if (progress == HOST_REPLIED) {
            return WATCH_REPLIED;
        }
        if (progress == HOST_ENDED) {
            return host_explain_end(dog->peer, why) ? WATCH_CRASHED : WATCH_FAILED;
        }
        if (!is_timing) {
            *wait = stopwatch_started(clock_now_ns() - STOPWATCH_LONGEST_STEP_NS,
                                      host_cpu_ns(dog->peer));
        }
        stopwatch_sample(wait, clock_now_ns(), host_cpu_ns(dog->peer), host_activity(dog->peer));
        if (!is_worth_waiting(wait, limits, why)) {
            return WATCH_HUNG;
        }
    }
    failure_set(why, FAILURE_UNAVAILABLE, "the match was stopped");
    return WATCH_FAILED;
}

/* A hang costs the robot its round, so it is not charged for the CPU time as well. */
static void count_hang(watchdog *dog, const stopwatch *wait) {
    dog->hung_ns += wait->cpu_ns + wait->asleep_ns + STOPWATCH_LONGEST_STEP_NS;
    dog->uncharged_ns += wait->cpu_ns;
}

watch_verdict watchdog_await(watchdog *dog, host_reply *reply, failure *why) {
    int64_t patience_ns = dog->hung_ns == 0 ? FIRST_HANG_PATIENCE_NS : LATER_HANG_PATIENCE_NS;
    wait_limits limits = {patience_ns + budget_answer_limit_ns(dog->allowed, dog->time),
                          patience_ns};
    stopwatch wait = {0};
    watch_verdict verdict = wait_within(dog, limits, &wait, reply, why);
    if (verdict == WATCH_HUNG) {
        count_hang(dog, &wait);
        if (dog->hung_ns > MAX_HUNG_NS) {
            failure_set(why, FAILURE_SYSTEM, "it has hung for %.0f s in all", seconds(MAX_HUNG_NS));
            return WATCH_STALLED;
        }
    }
    if (verdict != WATCH_REPLIED) {
        return verdict;
    }
    if (dog->is_in_long_turn) {
        dog->is_in_long_turn = false;
        cpu_account_end_long_turn(&dog->account, read_robot_cpu_ns(dog));
    }
    dog->idle_ns += wait.asleep_ns;
    return watchdog_audit(dog, why) ? WATCH_REPLIED : WATCH_STALLED;
}

watch_verdict watchdog_stop_robot(watchdog *dog, host_reply *reply, failure *why) {
    stopwatch wait = {0};
    host_stop_robot(dog->peer);
    watch_verdict verdict =
        wait_within(dog, (wait_limits){STOP_PATIENCE_NS, STOP_PATIENCE_NS}, &wait, reply, why);
    count_hang(dog, &wait);
    dog->is_in_long_turn = false;
    if (has_account(dog)) {
        open_account(dog);
    }
    return verdict;
}
