/* A ladder's results, and the pairings that sum them. */
#pragma once

#include "base/failure.h"
#include "base/json.h"
#include "db/database.h"
#include "ladders/ladders.h"
#include "matches/queue.h"
#include "rating/pairing.h"

typedef struct {
    battle_side sides[2]; /* both have entered the ladder */
    int64_t key_id;
    const char *uploader, *client;
    int64_t fought_at_ms;
} uploaded_result;

/*
 * Follows ladder_lock_for_change(). A result that we have already is not new, and changes nothing.
 */
bool ladder_add_uploaded_result(database *transaction, const ladder_record *ladder,
                                const uploaded_result *upload, bool *is_new, failure *why);

/* A step in sealing a result. It locks the match's ladder, and does nothing if there is none. */
bool ladder_rate_match(database *transaction, const finished_match *finished, failure *why);

/* Follows ladder_lock_for_change(). Sums anew the pairings that a voiding holds; or with 0, all. */
bool ladder_resum_pairings(database *transaction, const ladder_record *ladder, int64_t voiding_id,
                           failure *why);

/* The same for a list of {low_id, high_id}. */
bool ladder_resum_pairs(database *transaction, const ladder_record *ladder, json_t *pairs,
                        failure *why);

/* Members that are zero do not filter. The bot is shown first. */
typedef struct {
    int64_t bot_id, rival_id, key_id;
} result_filter;

/* Newest first. */
json_t *ladder_list_results(database *db, const ladder_record *ladder, const result_filter *filter,
                            db_page page, failure *why);
