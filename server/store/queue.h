/*
 * Matches as workers see them. A claim starts an attempt, under a lease. Every later write names
 * that attempt, and fails with FAILURE_CONFLICT, changing nothing, once the match has been
 * cancelled or taken away.
 */
#pragma once

#include "base/json.h"
#include "match/result.h"
#include "store/store.h"

/* After this many lost attempts a match has failed. */
enum { QUEUE_MAX_FAILURES = 3 };

typedef struct {
    int64_t match_id;
    int attempt;
    bool is_trial;
} match_claim;

/*
 * Takes the match whose turn it is, among those whose arena is free and whose remote bots
 * are all in `remote_bots`, a list of ids. That list is then left with just the match's own.
 * The claim is all zeros if there is none.
 */
bool store_claim_match(store *db, const char *worker, int lease_s, json_t *remote_bots,
                       match_claim *claim, failure *why);
bool store_renew_lease(store *db, match_claim claim, int lease_s, failure *why);

/* Safe to repeat when it is unknown whether the last call got through. */
bool store_add_round(store *db, match_claim claim, const round_result *round, bytes recording,
                     failure *why);

/* The three ways to end an attempt: with the result, unharmed, or as one of the failures. */
bool store_finish_match(store *db, match_claim claim, const match_result *result,
                        const char *rules_version, failure *why);
bool store_hand_back_match(store *db, match_claim claim, failure *why);
bool store_lose_attempt(store *db, match_claim claim, const char *cause, failure *why);

/* Counts every attempt whose lease has run out as lost. */
bool store_rescue_matches(store *db, size_t *rescued, failure *why);
