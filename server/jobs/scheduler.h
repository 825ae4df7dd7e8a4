/* The thread that keeps ladders, tournaments and comparisons going. Each `serve` and `worker` has
 * one. */
#pragma once

#include "base/failure.h"
#include "base/json.h"
#include "db/database.h"

typedef struct scheduler scheduler;

/* One kind of thing that runs by itself. Each is known by a key, which is its slug or its id. */
typedef struct {
    const char *name;        /* for the log */
    const char *event_field; /* where an event has the key of one that it concerns */
    const char *list;        /* a statement that gives the keys of all that may need work */
    /* Does whatever is due. It works under a lock, so any number of processes may call it. */
    bool (*advance)(database *db, const json_t *key, failure *why);
    bool (*wants_events)(void); /* or NULL, for always; without events it is left to the sweeps */
} scheduled_task;

/* NULL ends the list of tasks. */
scheduler *scheduler_start(database *db, const scheduled_task *const *tasks, failure *why);
void scheduler_stop(scheduler *self);
