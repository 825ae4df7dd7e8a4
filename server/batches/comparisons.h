/* Comparisons on the server: queueing their pairs of matches, and winding them up. */
#pragma once

#include "batches/batch_request.h"
#include "http/routes.h"
#include "jobs/scheduler.h"

/* The one that the path names. Free the record in any case. */
bool comparison_get(http_request *req, batch_record *batch);

extern const scheduled_task COMPARISON_TASK;

extern const route COMPARISON_ROUTES[];
