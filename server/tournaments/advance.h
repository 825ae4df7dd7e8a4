/* Running a tournament. The functions that take a transaction follow tournament_lock(). */
#pragma once

#include "base/failure.h"
#include "db/database.h"
#include "jobs/scheduler.h"
#include "tournaments/draw.h"

/* Pins the entries, seeds them, and queues the first bouts. Under two entries is a conflict. */
bool tournament_start(database *transaction, tournament_record *tournament, failure *why);

/* After a correction, brings one that has started, or even finished, into line with it. */
bool tournament_reconsider(database *transaction, tournament_record *tournament, failure *why);

/* Gives its audience the matches that count in the first so many bouts. */
bool tournament_show_matches(database *transaction, const tournament_record *tournament,
                             const draw *loaded, int bout_count, failure *why);

bool tournament_cancel(database *transaction, const tournament_record *tournament,
                       const char *reason, failure *why);

extern const scheduled_task TOURNAMENT_TASK;
