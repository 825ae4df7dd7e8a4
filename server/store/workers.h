/* The processes that play matches, and who is waiting for them. */
#pragma once

#include "base/json.h"
#include "store/store.h"

/* In SQL, after FROM. One that was killed leaves its row behind. */
#define LIVE_WORKERS "(SELECT * FROM worker WHERE seen_at > now() - interval '1 minute') AS worker"

typedef struct {
    char *name;
    const char *sandbox; /* as hosts_sandbox_level() names it */
    int lease_s;
} worker_profile;

/* A worker says so every few seconds. With no slots it says that it has left. */
bool store_note_worker(store *db, const worker_profile *who, int slots, failure *why);

/* {workers, shares}: those seen within a minute, and those with matches queued or running. */
json_t *store_describe_queue(store *db, failure *why);
