/*
 * Matches as workers see them. A claim starts an attempt, under a lease. Every later write names
 * that attempt, and fails with FAILURE_CONFLICT, changing nothing, once the match has been
 * cancelled or taken away.
 */
#pragma once

#include "base/json.h"
#include "play/result.h"
#include "store/workers.h"

/*
 * A match has failed once this many of its attempts have failed, or have outlived their leases.
 * The second is larger because a worker's death is seldom the doing of the match that it held.
 */
enum { QUEUE_MAX_FAILURES = 3, QUEUE_MAX_EXPIRIES = 8 };

typedef struct {
    int64_t match_id;
    int attempt;
    bool is_trial;
    int lease_s;
} match_claim;

/*
 * Takes the match whose turn it is, among those whose arena is free and whose remote bots
 * are all in `remote_bots`, a list of ids. That list is then left with just the match's own.
 * The claim is all zeros if there is none. A role that may not read arenas' secrets leaves their
 * matches to others.
 */
bool store_claim_match(store *db, const worker_profile *who, json_t *remote_bots,
                       match_claim *claim, failure *why);
bool store_renew_lease(store *db, match_claim claim, failure *why);

/* This and the next are safe to repeat when it is unknown whether the last call got through. */
bool store_add_round(store *db, match_claim claim, const round_result *round, bytes recording,
                     failure *why);
bool store_finish_match(store *db, match_claim claim, const match_result *result,
                        const char *rules_version, failure *why);

/* The other ways to end an attempt: unharmed, or as one of the failures. */
bool store_hand_back_match(store *db, match_claim claim, failure *why);
bool store_lose_attempt(store *db, match_claim claim, const failure *cause, failure *why);

/* Ends every attempt whose lease has run out, and lists them as {match_id, attempt, worker}. */
json_t *store_rescue_matches(store *db, failure *why);

enum { QUEUE_PATIENCE_S = 300 };

/*
 * If every slot has been held for that long, and a share is waiting with none, hands back the
 * newest match of an account that has several in play. Otherwise *match_id is 0.
 */
bool store_unblock_queue(store *db, int64_t *match_id, failure *why);
