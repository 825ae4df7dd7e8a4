/* Matches as their users see them: adding, reading and cancelling. Workers use queue.h. */
#pragma once

#include "match/summary.h"
#include "store/store.h"

typedef struct {
    match_settings settings; /* already checked */
    int entrant_count;
    int64_t bot_ids[MAX_SEATS];
    int64_t arena_id; /* 0 for the built-in engine */
} match_order;

bool store_add_match(store *db, const match_order *order, int64_t *id, failure *why);

typedef struct {
    match_summary *items;
    size_t count;
    sql_rows *rows;
} match_list;

/* Members that are zero do not filter. */
typedef struct {
    const char *state, *rules;
    int64_t bot_id;
    const char *bot_label; /* "name version", or a name for all of its versions */
} match_filter;

/* Newest first, without trials; the key is the id. */
bool store_list_matches(store *db, const match_filter *filter, store_page page, match_list *matches,
                        failure *why);
void match_list_free(match_list *matches);

/* A list of the one match, or FAILURE_NOT_FOUND. */
bool store_get_match(store *db, int64_t id, match_list *match, failure *why);

/* Does nothing to a match that has ended, or that does not exist. */
bool store_cancel_match(store *db, int64_t id, failure *why);
