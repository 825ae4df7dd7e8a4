/* Runs a request that changes something: in one transaction, and once for each Idempotency-Key. */
#pragma once

#include "api/routes.h"

/* A refused request leaves nothing behind, not even its key. */
bool writes_run(exchange *call, const route *target);
