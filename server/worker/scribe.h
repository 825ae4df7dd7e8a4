/*
 * Stores each round while the next is played, so that a core does not stand idle for the database's
 * disk or network. One round is under way at most: they arrive in order, and none pile up.
 */
#pragma once

#include "store/queue.h"
#include "worker/patience.h"

typedef struct scribe scribe;

/* `waiting` is the scribe's alone from a scribe_begin() until the next scribe_await(). */
scribe *scribe_create(store *db, match_claim claim, patience *waiting);

/* Awaits the round before, and then begins to store a copy of this one. */
bool scribe_begin(scribe *self, const round_result *round, bytes recording, failure *why);

/* Returns whether every round so far has been stored. */
bool scribe_await(scribe *self, failure *why);

/* Only after scribe_await(). */
void scribe_destroy(scribe *self);
