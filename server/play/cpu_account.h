/*
 * Holds the kernel's count of a robot's CPU time against the turns that it has had. The peer's own
 * count decides which turn is late, but it leaves out threads that the robot does not wait for, and
 * a robot can forge it. What a robot leaves unused it may spend later, on any thread; what it
 * overspends it pays for in skipped turns. No I/O: `used_ns` is always the count so far.
 */
#pragma once

#include "play/budget.h"

typedef struct {
    budget allowed; /* not off */
    int64_t earned_ns;
    int64_t long_turn_began_ns; /* what had been used and paid for by then */
} cpu_account;

cpu_account cpu_account_open(budget allowed, int64_t used_ns);

/* Each turn earns a budget, whether it is taken or skipped. */
void cpu_account_earn_turn(cpu_account *account);

/* How many turns must pass, beyond the coming one, before all that is used has been earned. */
int64_t cpu_account_turns_late(const cpu_account *account, int64_t used_ns);

/*
 * A round's first and last answers have the start allowance, none of which can be saved. It also
 * covers what is still owed, as for late orders that the end of a round overtook.
 */
void cpu_account_begin_long_turn(cpu_account *account, int64_t used_ns);
void cpu_account_end_long_turn(cpu_account *account, int64_t used_ns);
