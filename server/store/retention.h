/*
 * How long replays are kept. A replay is a match's recordings, debug tracks and consoles; pruning
 * it leaves the match, its results and its rounds' scores. Nothing prunes one that is pinned.
 */
#pragma once

#include "store/store.h"

/* Zero is no limit. */
typedef struct {
    int days;
    int64_t bytes; /* of the replays that are not pinned; the newest are kept */
} retention_policy;

/* Takes one short step towards the policy. Any number of processes may do so at once. */
bool store_enforce_retention(store *db, const retention_policy *policy, bool *has_more,
                             failure *why);

/* One that is in play or pinned is a conflict. */
bool store_prune_replay(store *db, int64_t match_id, failure *why);

/* One that has been pruned cannot be pinned. */
bool store_pin_replay(store *db, int64_t match_id, bool is_pinned, failure *why);
