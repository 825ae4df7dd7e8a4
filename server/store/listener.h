/* The thread that LISTENs and rings the watches of watch.h. Private to the store. */
#pragma once

#include "store/connections.h"

typedef struct listener listener;

listener *listener_start(const connection_pool *pool, failure *why);

/* Every watch must have been closed. */
void listener_stop(listener *self);
