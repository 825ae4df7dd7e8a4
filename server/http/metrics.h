/* What this process counts of itself, in Prometheus's text format. Any thread may call. */
#pragma once

#include "http/request.h"

/* A negative time leaves it out of the histogram, as for an answer that was asked to wait. */
void metrics_count_answer(int status, int64_t elapsed_ns);

void metrics_append_gauge(buffer *out, const char *name, const char *help, double value);
void metrics_append_process(http_request *req);
