/* Batches and comparisons: what was ordered. Their matches say how far they have come. */
#pragma once

#include "play/settings_json.h"
#include "rating/sequential.h"
#include "store/store.h"

typedef struct {
    int64_t id, owner_id;
    match_settings settings; /* its matches' seeds follow from this one's, if that was requested */
    json_t *bots;            /* ids */
    json_t *opponents;       /* lists of ids, each the other entrants of a match */
    int repeats;

    bool is_comparison;
    sequential_test test; /* without observations */
    bool is_running;      /* a comparison that has yet to be wound up */
} batch_record;

void batch_record_free(batch_record *batch);

/* Sets its id. It queues nothing. */
bool store_add_batch(store *transaction, batch_record *batch, const char *title, failure *why);

/* FAILURE_NOT_FOUND unless it is the reader's. Given a transaction, it locks the batch. */
bool store_get_batch(store *db, const caller *reader, int64_t id, batch_record *found,
                     failure *why);

/* Members that are zero do not filter. */
typedef struct {
    caller reader;
    int64_t id;
} batch_filter;

/* Newest first. */
json_t *store_list_batches(store *db, const batch_filter *filter, store_page page, failure *why);

/* A row for each entrant of its finished matches, in order. */
json_t *store_list_batch_results(store *db, int64_t id, store_page page, failure *why);

bool store_has_batch_ended(store *db, int64_t id, bool *ended, failure *why);

/* Does nothing to one that has ended. */
bool store_cancel_batch(store *transaction, int64_t id, failure *why);

/* Their ids; only one account's if that is not 0. */
json_t *store_list_running_comparisons(store *db, int64_t owner_id, failure *why);

/* Cancels the matches that are left. The state is "finished" or "failed". */
bool store_end_comparison(store *transaction, int64_t id, const char *state, failure *why);

/* An object that maps the id of each bot in the batch, as text, to its {name, version}. */
json_t *store_name_batch_bots(store *db, int64_t id, failure *why);
