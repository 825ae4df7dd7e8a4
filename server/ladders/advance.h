/* What a ladder needs in order to run itself: a few matches in the queue, and its rank history. */
#pragma once

#include "jobs/scheduler.h"

extern const scheduled_task LADDER_TASK;

/* For workers. While no server feeds a ladder, one of them queues its matches, and does no more. */
extern const scheduled_task UNFED_LADDER_TASK;
