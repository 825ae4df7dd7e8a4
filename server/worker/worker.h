/* Plays the matches in the queue, several at once, on threads of its own. */
#pragma once

#include "pool/pool.h"
#include "worker/lobby.h"

typedef struct {
    int match_count; /* how many at once; at least 1 */
    int lease_s;     /* how long this process may go silent before its matches are taken away */
} worker_settings;

enum { WORKER_DEFAULT_LEASE_S = 30 };

typedef struct worker worker;

worker *worker_start(store *db, host_pool *pool, lobby *guests, const worker_settings *settings,
                     failure *why);

/* Hands the matches in play back to the queue, and releases the worker. */
void worker_stop(worker *self);
