/* What the operator's log says of a request. */
#pragma once

#include "http/request.h"

/* Names the request, in req->id and in each line that this thread logs until it is forgotten. */
void request_log_begin(http_request *req);
void request_log_forget(void);

/* Logs a failure of ours; and with --log-requests, every answer. */
void request_log_answer(const http_request *req, int64_t elapsed_ns);

/* Adds the match that the route's path names, if it names one. */
void request_log_route(http_request *req);
