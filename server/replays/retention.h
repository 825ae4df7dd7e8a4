/*
 * How long replays are kept. A replay is a match's recordings, debug tracks and consoles; pruning
 * it leaves the match, its results and its rounds' scores. Nothing prunes one that is pinned.
 */
#pragma once

#include "http/routes.h"

/* Zero is no limit. */
typedef struct {
    int days;
    int64_t bytes; /* of the replays that are not pinned; the newest are kept */
} retention_policy;

/* Takes one short step towards the policy. Any number of processes may do so at once. */
bool retention_enforce(database *db, const retention_policy *policy, bool *has_more, failure *why);

extern const route RETENTION_ROUTES[];
