/* What a ladder's scheduler needs to know of the queue. */
#pragma once

#include "store/ladders.h"

typedef struct {
    LIST(int64_t) playable_ids;
    LIST(fixture)
    pending; /* queued, running, or failed so lately that they should not come again */
    size_t queued, queued_debuts, running;
} ladder_backlog;

/*
 * Follows store_lock_ladder(). A bot is playable if it is active, has a file or is online, and has
 * not been in three failed matches lately. Queued matches of any other bot are cancelled first, as
 * are all if the ladder is paused. Free the backlog whether or not this succeeds.
 */
bool store_take_stock(store *transaction, const ladder_record *ladder, ladder_backlog *backlog,
                      failure *why);
void ladder_backlog_free(ladder_backlog *backlog);
