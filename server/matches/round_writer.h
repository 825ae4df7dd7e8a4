/*
 * Stores a match's rounds in order, on a thread of its own, so that a core does not stand idle for
 * the database's disk or network. That saves 3% of the wait for Walls v SpinBot, and 13% if a
 * commit takes 5 ms more.
 */
#pragma once

#include "base/buffer.h"
#include "base/failure.h"
#include "db/database.h"
#include "db/db_retry.h"
#include "matches/queue.h"
#include "play/result.h"

typedef struct round_writer round_writer;

/* `waiting` is the writer's alone until round_writer_finish(). */
round_writer *round_writer_start(database *db, match_claim claim, db_retry *waiting, failure *why);

/* Queues a copy of the round. Both return false once any round has failed to be stored. */
bool round_writer_add(round_writer *self, const round_result *round, bytes recording, failure *why);

/* Waits until every round so far is stored. */
bool round_writer_await(round_writer *self, failure *why);

/* Waits likewise, and releases the writer. */
bool round_writer_finish(round_writer *self, failure *why);
