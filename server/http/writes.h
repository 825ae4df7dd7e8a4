/*
 * Runs a request that changes something: in one transaction, in which its caller is identified
 * again, and only once for each Idempotency-Key. An admin's goes into the audit trail.
 */
#pragma once

#include "http/request.h"

/* A refused request leaves nothing behind, not even its key. */
bool writes_run(http_request *req);
