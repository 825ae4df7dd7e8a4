#include "play/budget.h"

#include "base/clock.h"

/*
 * Classic averages its benchmark over five seconds, and we take the best of a few runs: hence a
 * quarter more. It then waits in naps of a whole millisecond, each of which ends up to a tenth
 * late. Whole milliseconds also keep the budget steady from one start to the next.
 */
budget budget_calibrated(int64_t cpu_constant_ns) {
    int64_t naps = (cpu_constant_ns + cpu_constant_ns / 4) / MILLISECOND_NS + 1;
    int64_t oversleep_ms = (naps + 9) / 10;
    return (budget){(naps + oversleep_ms) * MILLISECOND_NS};
}

int64_t budget_allowance_ns(budget allowed, int time) {
    int64_t turn_ns = allowed.turn_ns;
    if (time == 0) {
        return 300 * turn_ns < 10 * SECOND_NS ? 300 * turn_ns : 10 * SECOND_NS;
    }
    return time == 1 ? 10 * turn_ns : turn_ns;
}

int64_t budget_turns_late(budget allowed, int time, int64_t spent_ns) {
    int64_t excess_ns = spent_ns - budget_allowance_ns(allowed, time);
    return allowed.turn_ns == 0 || excess_ns <= 0 ? 0 : 1 + (excess_ns - 1) / allowed.turn_ns;
}

/* Even with no budget a match must end. */
static int64_t limiting_turn_ns(budget allowed) {
    return allowed.turn_ns == 0 ? 100 * MILLISECOND_NS : allowed.turn_ns;
}

/* The process also pays for compiling and garbage collection, hence the wide margins. */

int64_t budget_answer_limit_ns(budget allowed, int time) {
    int64_t turn_ns = limiting_turn_ns(allowed);
    return 30 * turn_ns + 2 * budget_allowance_ns((budget){turn_ns}, time);
}

int64_t budget_match_limit_ns(budget allowed, int rounds, int64_t turns) {
    int64_t turn_ns = limiting_turn_ns(allowed);
    return 30 * SECOND_NS + rounds * budget_allowance_ns((budget){turn_ns}, 0) +
           3 * turns * turn_ns;
}

/* Under a very short timeout, reading each tick would take most of the allowance. */
int64_t budget_native_limit_ns(int turn_timeout_ms, int64_t turns) {
    int64_t turn_ns = (turn_timeout_ms < 10 ? 10 : turn_timeout_ms) * MILLISECOND_NS;
    return 30 * SECOND_NS + turns * (turn_ns + turn_ns / 2);
}

bool budget_check_cpu(int64_t cpu_ns, int64_t limit_ns, int64_t turns, failure *why) {
    return cpu_ns <= limit_ns ||
           FAIL(why, FAILURE_SYSTEM, "its threads used up the %.0f s of CPU time for %lld turns",
                (double)limit_ns / SECOND_NS, (long long)turns);
}

#define SPARE_SLEEP_NS (5 * SECOND_NS)

int64_t budget_idle_limit_ns(budget allowed, int64_t turns) {
    return SPARE_SLEEP_NS + turns * limiting_turn_ns(allowed);
}

bool budget_native_turn_is_over(const native_allowance *allowance, int turn_timeout_ms,
                                const stopwatch *turn) {
    int64_t turn_ns = turn_timeout_ms * MILLISECOND_NS;
    return allowance->overspent_ns + turn->cpu_ns > turn_ns ||
           allowance->overslept_ns + turn->asleep_ns > turn_ns + SPARE_SLEEP_NS;
}

static int64_t clamped(int64_t time_ns, int64_t most_ns) {
    return time_ns < 0 ? 0 : time_ns < most_ns ? time_ns : most_ns;
}

void budget_end_native_turn(native_allowance *allowance, int turn_timeout_ms, const stopwatch *turn,
                            bool was_skipped) {
    int64_t turn_ns = turn_timeout_ms * MILLISECOND_NS;
    allowance->overspent_ns =
        was_skipped ? clamped(allowance->overspent_ns + turn->cpu_ns - turn_ns, turn_ns) : 0;
    allowance->overslept_ns =
        clamped(allowance->overslept_ns + turn->asleep_ns - turn_ns, SPARE_SLEEP_NS);
}
