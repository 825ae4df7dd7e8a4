/* Matches as their users see them: adding, reading and cancelling. Workers use queue.h. */
#pragma once

#include "play/summary.h"
#include "rating/fixture.h"
#include "store/bots.h"

/* What some matches have in common. They belong to an account, a ladder or a tournament. */
typedef struct {
    match_settings settings; /* already checked; each fixture brings its own seed */
    int64_t arena_id;        /* 0 for the built-in engine */
    int64_t owner_id, batch_id;
    int64_t ladder_id;
    int64_t tournament_id;
} match_order;

/* They are queued in this order. `last_id` may be NULL. */
bool store_add_matches(store *db, const match_order *order, const fixture *matches, size_t count,
                       int64_t *last_id, failure *why);

typedef struct {
    match_summary *items;
    size_t count;
    sql_rows *rows;
} match_list;

/* Members that are zero do not filter. */
typedef struct {
    caller reader;
    const char *state, *rules, *owner;
    bot_mention bot; /* a name alone stands for all of its versions */
    int64_t ladder_id, tournament_id, batch_id;
} match_filter;

/* Newest first, without trials; the key is the id. */
bool store_list_matches(store *db, const match_filter *filter, store_page page, match_list *matches,
                        failure *why);
void match_list_free(match_list *matches);

/* A list of the one match, or FAILURE_NOT_FOUND. */
bool store_get_match(store *db, int64_t id, match_list *match, failure *why);

/* Fails in the same way if it has a private bot that is not the reader's. */
bool store_check_match_shown(store *db, const caller *reader, int64_t id, failure *why);

/* One match, a batch's, or a tournament's; of those, if `step` is set, only that bout's. */
typedef struct {
    int64_t id, batch_id, tournament_id;
    int step;
} match_selection;

/* Does nothing to those that have ended. */
bool store_cancel_matches(store *db, const match_selection *which, failure *why);
