/*
 * How much time a robot has. Lateness is judged by the CPU time of the robot's own threads, so a
 * busy machine changes no result. The limits bound what a robot that hangs can cost a worker.
 */
#pragma once

#include <stdint.h>

#include "base/failure.h"
#include "hosts/stopwatch.h"

/* CPU time per turn; 0 means that no turn is ever skipped. */
typedef struct {
    int64_t turn_ns;
} budget;

/* What a robot gets unless its match says otherwise, meant to be no harsher than classic. */
budget budget_calibrated(int64_t cpu_constant_ns);

/* For answering the status of turn `time`. As in classic, starting up and the first turn get extra.
 */
int64_t budget_allowance_ns(budget allowed, int time);

/* How many turns late orders are that took this long, answering the status of turn `time`. */
int64_t budget_turns_late(budget allowed, int time, int64_t spent_ns);

/* The CPU time that the whole process may use on one answer, beside the watchdog's patience. */
int64_t budget_answer_limit_ns(budget allowed, int time);

/* The CPU time that the whole process may use on the match so far. */
int64_t budget_match_limit_ns(budget allowed, int rounds, int64_t turns);

/* The same for a hosted Tank Royale bot. */
int64_t budget_native_limit_ns(int turn_timeout_ms, int64_t turns);

/* Holds what a host has used against either limit for the match so far. */
bool budget_check_cpu(int64_t cpu_ns, int64_t limit_ns, int64_t turns, failure *why);

/* How long a robot may sleep or block in the match so far. */
int64_t budget_idle_limit_ns(budget allowed, int64_t turns);

/* What a hosted bot's earlier turns take from its next. Starts as all zeros. */
typedef struct {
    int64_t overspent_ns; /* CPU time past the end of a turn that it skipped */
    int64_t overslept_ns; /* sleep beyond one timeout a turn */
} native_allowance;

/* A hosted bot has the turn timeout in CPU time. It may sleep as long, and 5 s more over time. */
bool budget_native_turn_is_over(const native_allowance *allowance, int turn_timeout_ms,
                                const stopwatch *turn);
void budget_end_native_turn(native_allowance *allowance, int turn_timeout_ms, const stopwatch *turn,
                            bool was_skipped);
