/* Builds, as a worker sees them: claiming one under a lease, and compiling it. */
#pragma once

#include "hosts/hosts.h"
#include "jobs/lease.h"

extern const job_kind BUILD_JOB;

typedef struct {
    lease held;        /* all zeros if there was no build to claim */
    char *hosted_name; /* NULL for a classic robot */
    buffer sources;
} build_claim;

/* Releases `runtimes`, which are as runtimes_describe() gives them. */
bool builder_claim(database *db, const char *worker_name, int lease_s, json_t *runtimes,
                   build_claim *claim, failure *why);

/* Stores the jar or the errors, or else lets another attempt be made. Releases the claim. */
void builder_run(database *db, host_supply *supply, build_claim *claim, const atomic_bool *stop);
