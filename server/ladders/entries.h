/* Who is on a ladder. The functions that change that follow ladder_lock_for_change(). */
#pragma once

#include "bots/bots.h"
#include "http/routes.h"
#include "ladders/ladders.h"
#include "matches/entry_request.h"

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
bool ladder_put_entry(database *transaction, const ladder_record *ladder, const new_entry *entry,
                      failure *why);

/* From this ladder and its classes. */
bool ladder_retire(database *transaction, const ladder_record *ladder, int64_t bot_id, bool by_key,
                   failure *why);

/* The other versions of the bot that are active on the root: {version, entered_by_key} each. */
json_t *ladder_list_other_versions(database *db, const ladder_record *ladder, int64_t bot_id,
                                   failure *why);

/* Retires those from the root and its classes, and notes which bot replaced them. */
bool ladder_retire_other_versions(database *transaction, const ladder_record *ladder,
                                  int64_t bot_id, bool by_key, failure *why);

/*
 * Of the entries that the reference fits: the active one, or else the latest. Or FAILURE_NOT_FOUND.
 */
bool ladder_find_entry(database *db, const ladder_record *ladder, bot_ref bot, int64_t *bot_id,
                       failure *why);

/* The policy has been asked. The bot's other versions retire, unless `replace` is false. */
bool ladder_enter(database *transaction, ladder_record *ladder, const entry_request *entry,
                  bool replace, failure *why);

/* Confirms or undoes a root's entries whose trials have ended. */
bool ladder_apply_trials(database *db, ladder_record *root, failure *why);

extern const route LADDER_ENTRY_ROUTES[];
