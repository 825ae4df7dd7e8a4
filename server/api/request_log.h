/* What the operator's log says of a request. */
#pragma once

#include "api/routes.h"

/* Names the request, in call->id and in each line that this thread logs until it is forgotten. */
void request_log_begin(exchange *call);
void request_log_forget(void);

/* Adds the match that the route's path names, if it names one. */
void request_log_route(exchange *call, const route *target);

/* Logs a failure of ours; and with --log-requests, every answer. */
void request_log_answer(const exchange *call, int64_t elapsed_ns);
