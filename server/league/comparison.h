/*
 * Two bots against the same opponents on the same seeds, pair of matches by pair of matches, until
 * a sequential test has a verdict on the difference of their shares.
 */
#pragma once

#include "store/batches.h"

enum { COMPARISON_MAX_PAIRS = 10000, COMPARISONS_PER_AUTHOR = 10 };

/* Queues more pairs, or winds it up. The batch must have been read, so locked, in the transaction.
 */
bool comparison_advance(store *transaction, const batch_record *batch, failure *why);

/* The same, for any batch's id. Any number of processes may call this. */
bool comparison_tend(store *db, int64_t batch_id, failure *why);

/* A new object: the verdict so far, its interval, and the opponents, those that moved most first.
 */
json_t *comparison_report(store *db, const batch_record *batch, failure *why);
