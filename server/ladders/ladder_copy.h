/*
 * This process's copies of the ladders. Recording a result only adds to one pairing in the
 * database; a copy takes in what has changed when it is next opened, and the standings are made
 * from that.
 */
#pragma once

#include "base/failure.h"
#include "base/ticker.h"
#include "db/database.h"
#include "ladders/ladders.h"
#include "rating/field.h"
#include "rating/pairing.h"
#include "rating/standings.h"

typedef struct ladder_copy ladder_copy;

/*
 * Locks the copy, which is at least as new as the record. Use the database no more until it is
 * closed, unless `db` is a transaction; that one must not have changed the ladder.
 */
ladder_copy *ladder_copy_open(database *db, const ladder_record *ladder, failure *why);
void ladder_copy_close(ladder_copy *copy);

/*
 * These last until the copy is closed. A small ladder's forecast is always current. A large one's
 * takes too long for that, and is left to a thread unless it is seconds behind.
 */
const ladder_field *ladder_copy_field(const ladder_copy *copy);
const standings *ladder_copy_standings(ladder_copy *copy);
const forecast *ladder_copy_forecast(ladder_copy *copy);

/* For what must stay quick: it is treated as a large ladder's, whatever its size. */
const forecast *ladder_copy_recent_forecast(ladder_copy *copy);

/* Starts the thread that keeps the forecasts of this process's copies fresh. */
ticker *ladder_copies_start_refitting(failure *why);

/*
 * The version that a bot followed on this ladder, or 0. One with too few pairings to go by is taken
 * only if there is no other.
 */
bool ladder_find_predecessor(database *db, const ladder_record *ladder, int64_t bot_id,
                             int64_t *predecessor_id, failure *why);

/* Adds one bot's, whether it is active or retired, in the order of the rivals' ids. */
bool ladder_read_pairings(database *db, const ladder_record *ladder, int64_t bot_id,
                          rival_pairings *found, failure *why);
