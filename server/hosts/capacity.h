/*
 * Shares the machine's memory and cores out among the matches of one process.
 *
 * A turn passes from the engine to each robot and back, which is cheapest on one core. So while
 * there are too few cores to go round, each match keeps to one, where its threads may wait for each
 * other by yielding (see yield_policy.h). Otherwise, on a quiet machine, each robot is given a
 * core, unless the robots are too light to repay that. Left to itself, the kernel often queues two
 * on one core, since the engine is on the other as it wakes them.
 */
#pragma once

#include <stdatomic.h>

#include "base/failure.h"
#include "engine/frame.h"

typedef struct capacity capacity;

enum { CAPACITY_ANY_CORE = -1 };

/* Those that this process may use. */
int capacity_count_cores(void);

capacity *capacity_create(int memory_mb, bool may_pin);
void capacity_destroy(capacity *self);

/* What one match holds. */
typedef struct {
    capacity *owner; /* NULL until it has entered */
    int memory_mb;
    int core_count; /* none, one for all, or one for each host */
    int cores[MAX_SEATS];
} capacity_claim;

/*
 * Waits until so much memory is free, first come first served, or until `stop` (which may be NULL)
 * is set. A match that wants more than there is plays alone.
 */
bool capacity_enter(capacity *self, int memory_mb, const atomic_bool *stop, capacity_claim *place,
                    failure *why);

/* Chooses the cores afresh. If there is one for all, the calling thread moves there. */
void capacity_settle(capacity_claim *place, int host_count, bool are_light);

/* May be CAPACITY_ANY_CORE. */
int capacity_core_of(const capacity_claim *place, int host);

/* For the thread that settled. */
void capacity_leave(capacity_claim *place);
