/*
 * Decides, turn by turn, whether the threads of a match on one core should wait for each other by
 * yielding. Beside a busy stranger, each yield gives away a whole time slice. So slow turns stop
 * the yielding for a while, whatever their cause: slow robots gain next to nothing from it.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Start with zeros. */
typedef struct {
    int64_t lap_began_ns;
    int lap_turns;
    int rest_turns, rest_left;
} yield_policy;

bool yield_policy_allows(yield_policy *self, int64_t now_ns);
