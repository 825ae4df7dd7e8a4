/*
 * The thread that renews a process's leases, stops the work on jobs that are no longer its own, and
 * rescues the jobs of dead workers. It has a connection of its own, so that a crowd of requests
 * cannot hold up a renewal.
 */
#pragma once

#include <stdatomic.h>

#include "base/failure.h"
#include "db/database.h"
#include "jobs/lease.h"

typedef struct {
    const job_kind *const *kinds; /* to rescue; NULL ends them */
    int slot_count, lease_s;
    /* Both are called after each round of renewals; the second only once rescues are due. */
    bool (*report_presence)(void *context, database *db);
    void (*after_rescue)(database *db);
    void *context;
} lease_keeper_settings;

typedef struct lease_keeper lease_keeper;

/* Short enough that a lease survives two missed renewals. */
int64_t lease_pause_ns(int lease_s);

lease_keeper *lease_keeper_start(database *db, const lease_keeper_settings *settings, failure *why);

/* Keeps this lease in place of the slot's last. Returns the flag that tells its work to stop. */
const atomic_bool *lease_keeper_hold(lease_keeper *self, int slot, lease held);

/* Raises every slot's flag, for good. */
void lease_keeper_stop_work(lease_keeper *self);

void lease_keeper_stop(lease_keeper *self);
