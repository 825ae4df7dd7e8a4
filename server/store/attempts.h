/* The record of each time that a worker started a match. queue.h writes it. */
#pragma once

#include "base/json.h"
#include "store/store.h"

/*
 * Oldest first; the key is the number. Each is {attempt, worker, version, rules_version, sandbox,
 * started_at, ended_at, outcome, error}. The outcome is one of:
 *   running
 *   finished   its result is the match's
 *   returned   its worker handed the match back unharmed
 *   cancelled
 *   failed     for the cause in `error`
 *   expired    its lease ran out
 */
json_t *store_describe_attempts(store *db, int64_t match_id, store_page page, failure *why);
