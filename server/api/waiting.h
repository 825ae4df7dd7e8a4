/* The parameter ?wait=SECONDS. */
#pragma once

#include "api/exchange.h"

/* Each returns once that has ended, the time is up, or waiting has lost its point. */
bool waiting_for_match(exchange *call, int64_t match_id); /* at once if the id is 0 */
bool waiting_for_batch(exchange *call, int64_t batch_id);
