/* Reading a ladder's pairings into memory. */
#pragma once

#include "store/ladders.h"

/*
 * Brings a field that was right at revision `since` up to the ladder's, or beyond. The transaction
 * must have changed nothing on this ladder, since the field could not be rolled back with it.
 */
bool store_update_field(store *transaction, const ladder_record *ladder, int64_t since,
                        ladder_field *copy, failure *why);

typedef struct {
    int64_t rival_id;
    pairing sum; /* from the bot's side */
} rival_pairing;

typedef LIST(rival_pairing) rival_pairings;

/* Adds one bot's, whether it is active or retired, in the order of the rivals' ids. */
bool store_read_pairings(store *db, const ladder_record *ladder, int64_t bot_id,
                         rival_pairings *found, failure *why);
