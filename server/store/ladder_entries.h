/* Who is on a ladder. The functions that change it follow store_revise_ladder(). */
#pragma once

#include "store/bots.h"
#include "store/ladders.h"

/*
 * Enters the bot, or takes it back, here, on the root, and in each class that it fits. Agreement to
 * share its file, once given, stays. A ladder that is full is a conflict.
 */
bool store_enter_ladder(store *transaction, const ladder_record *ladder, int64_t bot_id,
                        bool shares_file, failure *why);

/* From this ladder and its classes. */
bool store_retire(store *transaction, const ladder_record *ladder, int64_t bot_id, bool by_key,
                  failure *why);

/* The ids of the other versions of the bot that are active on the root. */
json_t *store_list_rival_versions(store *db, const ladder_record *ladder, int64_t bot_id,
                                  failure *why);

/* Members that are zero do not filter. */
typedef struct {
    int64_t bot_id;
    const char *state; /* "active" or "retired" */
    const char *owner;
} entry_filter;

/* The bot with the highest id first. */
json_t *store_list_entries(store *db, const ladder_record *ladder, const entry_filter *filter,
                           store_page page, failure *why);

/* Of the entries that a mention fits: the active one, or else the latest. Or FAILURE_NOT_FOUND. */
bool store_find_entry(store *db, const ladder_record *ladder, bot_mention bot, int64_t *bot_id,
                      failure *why);
