/*
 * Plays the matches in the queue. Each slot has a thread, which claims a match and plays it. One
 * more slot builds robots from source, so that no author waits for a long match to end.
 */
#pragma once

#include "base/failure.h"
#include "bots/lobby.h"
#include "db/database.h"
#include "hosts/hosts.h"
#include "matches/queue.h"

typedef struct {
    int match_count; /* how many at once; at least 1 */
    int lease_s;     /* how long this process may go silent before its matches are taken away */
    int jar_cache_mb;
    seal_step *const *seal_steps;
} worker_settings;

enum { WORKER_DEFAULT_LEASE_S = 30, WORKER_DEFAULT_JAR_CACHE_MB = 64 };

typedef struct worker worker;

/* From now on it claims nothing. It is drained once the matches in play have ended. */
void worker_drain(worker *self);

bool worker_is_drained(const worker *self);

/* Hands the matches in play back to the queue, and releases the worker. Takes NULL. */
void worker_stop(worker *self);

worker *worker_start(database *db, host_supply *supply, lobby *remote_bots,
                     const worker_settings *settings, failure *why);
