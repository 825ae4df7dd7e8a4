/* Plays the matches in the queue, several at once, on threads of its own. */
#pragma once

#include "hosts/hosts.h"
#include "worker/lobby.h"

typedef struct {
    int match_count; /* how many at once; at least 1 */
    int lease_s;     /* how long this process may go silent before its matches are taken away */
    int jar_cache_mb;
} worker_settings;

enum { WORKER_DEFAULT_LEASE_S = 30, WORKER_DEFAULT_JAR_CACHE_MB = 64 };

typedef struct worker worker;

worker *worker_start(store *db, host_supply *supply, lobby *guests, const worker_settings *settings,
                     failure *why);

/* From now on it claims nothing. It is drained once the matches in play have ended. */
void worker_drain(worker *self);
bool worker_is_drained(const worker *self);

/* Hands the matches in play back to the queue, and releases the worker. */
void worker_stop(worker *self);
