/* The three lists that join the features to the services, and to each other. */
#pragma once

#include "http/routes.h"
#include "jobs/scheduler.h"
#include "matches/queue.h"
/* What `serve` answers. It ends with a group that has no routes. */
extern const route_group FEATURE_ROUTES[];

/* What `serve` keeps going in the background. NULL ends it. */
extern const scheduled_task *const FEATURE_TASKS[];
extern const scheduled_task *const WORKER_TASKS[]; /* what goes on while no server runs */

/* What else happens, in this order, in the transaction that seals a result. NULL ends it. */
extern seal_step *const SEAL_STEPS[];
