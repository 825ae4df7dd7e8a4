/* Who is on a ladder. The functions that change it follow store_revise_ladder(). */
#pragma once

#include "store/bots.h"
#include "store/ladders.h"

typedef struct {
    int64_t bot_id;
    bool shares_file; /* agreement, once given, stays */
    bool by_key;      /* which does not take over an entry that a person made */
    bool on_trial;    /* it is undone if its bot's trial fails */
} new_entry;

/*
 * Enters the bot, or takes it back, here, on the root, and in each class that it fits. A ladder
 * that is full is a conflict.
 */
bool store_enter_ladder(store *transaction, const ladder_record *ladder, const new_entry *entry,
                        failure *why);

/* From this ladder and its classes. */
bool store_retire(store *transaction, const ladder_record *ladder, int64_t bot_id, bool by_key,
                  failure *why);

/* The other versions of the bot that are active on the root: {version, entered_by_key} each. */
json_t *store_list_rival_versions(store *db, const ladder_record *ladder, int64_t bot_id,
                                  failure *why);

/* Retires those from the root and its classes, and notes which bot replaced them. */
bool store_retire_rival_versions(store *transaction, const ladder_record *ladder, int64_t bot_id,
                                 bool by_key, failure *why);

/* A root's entry on trial whose trial has ended, as {bot_id, failed}; or JSON's null. */
json_t *store_find_tried_entry(store *db, const ladder_record *root, failure *why);

/* Ends an entry's time on trial. If it failed it retires, and what it replaced comes back. */
bool store_confirm_entry(store *transaction, const ladder_record *root, int64_t bot_id,
                         failure *why);
bool store_undo_entry(store *transaction, const ladder_record *root, int64_t bot_id, failure *why);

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
