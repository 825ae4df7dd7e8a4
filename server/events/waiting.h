/* The parameter ?wait=SECONDS. */
#pragma once

#include "events/wakeup.h"
#include "http/request.h"

bool request_read_wait(http_request *req, int64_t *wait_s);

/*
 * Returns once the statement gives a row for the id, the time is up, or
 * waiting has lost its point. It runs the statement again whenever the `watched` match ends.
 */
bool request_wait(http_request *req, const char *statement, int64_t id, int64_t watched);

/* The same, for any wakeup, which it closes. */
bool request_wait_for(http_request *req, const char *statement, int64_t id, wakeup *end);

/* It returns at once if there is no such match. */
bool request_wait_for_match(http_request *req, int64_t match_id);
