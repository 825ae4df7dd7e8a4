/* Running a tournament. The functions that take a transaction follow tournament_lock(). */
#pragma once

#include "base/failure.h"
#include "db/database.h"
#include "jobs/scheduler.h"
#include "tournaments/tournaments.h"

/* Pins the entries, seeds them, and queues the first bouts. Under two entries is a conflict. */
bool tournament_start(database *transaction, tournament_record *tournament, failure *why);

/* Decides a bout that is being played, and goes on from there. */
bool tournament_award(database *transaction, const tournament_record *tournament,
                      int64_t bout_number, int64_t winner_id, failure *why);

bool tournament_cancel(database *transaction, const tournament_record *tournament, failure *why);

extern const scheduled_task TOURNAMENT_TASK;
