/* What this process counts of its answers, for /metrics. Any thread may call. */
#pragma once

#include <stdint.h>

/* A negative time leaves it out of the histogram, as for an answer that was asked to wait. */
void metrics_count_answer(int status, int64_t elapsed_ns);
