/*
 * Two bots against the same opponents on the same seeds, pair of matches by pair of matches, until
 * a sequential test has a verdict on the difference of their shares.
 */
#pragma once

#include "http/routes.h"
#include "jobs/scheduler.h"

extern const scheduled_task COMPARISON_TASK;

extern const route COMPARISON_ROUTES[];
