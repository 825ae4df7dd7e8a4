/* A ladder's results, and the pairings that sum them. */
#pragma once

#include "play/result.h"
#include "store/ladders.h"

/* Adds the pairs that a finished match rates, and locks its ladder. Does nothing to other matches.
 */
bool store_rate_match(store *transaction, int64_t match_id, const match_result *result,
                      failure *why);

typedef struct {
    battle_side sides[2]; /* both have entered the ladder */
    int64_t key_id;
    const char *uploader, *client;
    int64_t fought_at_ms;
} uploaded_result;

/* Follows store_revise_ladder(). A result that we have already is not new, and changes nothing. */
bool store_add_upload(store *transaction, const ladder_record *ladder,
                      const uploaded_result *upload, bool *is_new, failure *why);

/* Follows store_revise_ladder(). Sums all the pairings anew; or only those that a voiding holds. */
bool store_rebuild_pairings(store *transaction, const ladder_record *ladder, failure *why);
bool store_resum_pairings(store *transaction, const ladder_record *ladder, int64_t voiding_id,
                          failure *why);

/* Members that are zero do not filter. The bot is shown first. */
typedef struct {
    int64_t bot_id, rival_id, key_id;
} result_filter;

/* Newest first. */
json_t *store_list_results(store *db, const ladder_record *ladder, const result_filter *filter,
                           store_page page, failure *why);
