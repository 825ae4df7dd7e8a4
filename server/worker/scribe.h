/*
 * Stores a match's rounds in order, on a thread of its own, so that a core does not stand idle for
 * the database's disk or network.
 */
#pragma once

#include "store/queue.h"
#include "worker/patience.h"

typedef struct scribe scribe;

/* `waiting` is the scribe's alone until scribe_finish(). */
scribe *scribe_start(store *db, match_claim claim, patience *waiting, failure *why);

/* Queues a copy of the round. Both return false once any round has failed to be stored. */
bool scribe_add(scribe *self, const round_result *round, bytes recording, failure *why);

/* Waits until every round so far is stored. */
bool scribe_await(scribe *self, failure *why);

/* Waits likewise, and releases the scribe. */
bool scribe_finish(scribe *self, failure *why);
