/* What /metrics tells of the whole database. */
#pragma once

#include "base/json.h"
#include "store/store.h"

/* An object of integers, keyed by the names of the series. */
json_t *store_read_gauges(store *db, failure *why);
