/*
 * This process's copies of the ladders. Recording a result only adds to one pairing in the
 * database; a copy takes in what has changed when it is next opened, and the standings are made
 * from that.
 */
#pragma once

#include "base/failure.h"
#include "base/memory.h"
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

/* Both last until the copy is closed. */
const ladder_field *ladder_copy_field(const ladder_copy *copy);
const standings *ladder_copy_standings(ladder_copy *copy);

typedef struct {
    int64_t rival_id;
    pairing sum; /* from the bot's side */
} rival_pairing;

typedef LIST(rival_pairing) rival_pairings;

/* Adds one bot's, whether it is active or retired, in the order of the rivals' ids. */
bool ladder_read_pairings(database *db, const ladder_record *ladder, int64_t bot_id,
                          rival_pairings *found, failure *why);
