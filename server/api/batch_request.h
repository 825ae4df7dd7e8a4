/* Reading the part of a request that batches and comparisons have in common. */
#pragma once

#include "api/exchange.h"
#include "store/batches.h"

#define BATCH_FIELDS "opponents", "title", "preset", "seed", MATCH_SETTINGS_FIELDS

/* Takes `bots`, a list of mentions, and the rest from the body. Free the batch in any case. */
bool batch_request_read(exchange *call, const json_t *bots, batch_record *batch,
                        const char **title);
