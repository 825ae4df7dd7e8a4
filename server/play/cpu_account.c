#include "play/cpu_account.h"

#include "base/clock.h"

/* An eighth more covers the hand-off, and the JVM's lesser threads. */
static int64_t earning_ns(const cpu_account *account) {
    return account->allowed.turn_ns + account->allowed.turn_ns / 8;
}

/* It begins with enough that the kernel's clocks, which lag by a tick, cannot overdraw it. */
cpu_account cpu_account_open(budget allowed, int64_t used_ns) {
    return (cpu_account){.allowed = allowed,
                         .earned_ns =
                             used_ns + budget_allowance_ns(allowed, 1) + 20 * MILLISECOND_NS};
}

void cpu_account_earn_turn(cpu_account *account) {
    account->earned_ns += earning_ns(account);
}

int64_t cpu_account_turns_late(const cpu_account *account, int64_t used_ns) {
    int64_t debt_ns = used_ns - account->earned_ns;
    return debt_ns <= 0 ? 0 : (debt_ns - 1) / earning_ns(account);
}

void cpu_account_begin_long_turn(cpu_account *account, int64_t used_ns) {
    account->long_turn_began_ns = used_ns < account->earned_ns ? used_ns : account->earned_ns;
}

void cpu_account_end_long_turn(cpu_account *account, int64_t used_ns) {
    int64_t spent_ns = used_ns - account->long_turn_began_ns;
    int64_t allowance_ns = budget_allowance_ns(account->allowed, 0);
    account->earned_ns += spent_ns < allowance_ns ? spent_ns : allowance_ns;
}
