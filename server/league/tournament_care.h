/* Running a tournament. Those that take a transaction need the tournament read, so locked, in it.
 */
#pragma once

#include "league/views.h"
#include "store/tournaments.h"

/* Pins the entries, seeds them, and queues the first bouts. Under two entries is a conflict. */
bool tournament_start(store *transaction, ladder_views *views, tournament_record *tournament,
                      failure *why);

/* Decides a bout that is being played, and goes on from there. */
bool tournament_award(store *transaction, const tournament_record *tournament, int64_t bout_number,
                      int64_t winner_id, failure *why);

bool tournament_cancel(store *transaction, const tournament_record *tournament, failure *why);

/* Starts it, advances it or ends it, as is due. Any number of processes may call this. */
bool tournament_tend(store *db, ladder_views *views, const char *slug, failure *why);
