/*
 * A ladder, its lock, and who is on it. A weight class has entries of its own, and takes all else
 * from its root, which is its parent. The root's lock is the lock of its classes.
 */
#pragma once

#include "bots/bots.h"
#include "http/request.h"
#include "http/routes.h"
#include "play/competition_rules.h"
#include "rating/release.h"
#include "rating/schedule.h"

typedef struct {
    int64_t id, root_id;
    char slug[SLUG_MAX_BYTES + 1];
    competition_rules terms;
    bool is_chart_due; /* its rank history lags its results, and has rested long enough */

    /* The root's. */
    ladder_target target;
    bool paused, open, shares_files, has_memory;
    int64_t fed_by; /* the worker that feeds it, 0 for the servers, or -1 for nobody */
    char min_client[RELEASE_MAX_BYTES + 1];
    int64_t revision, rebuilt_revision;
} ladder_record;

/* By slug, or if that is NULL, by id. */
bool ladder_get(database *db, const char *slug, int64_t id, ladder_record *found, failure *why);

/* Waits for the root's lock, and then reads the ladder as ladder_get() does. */
bool ladder_lock(database *transaction, const char *slug, int64_t id, ladder_record *found,
                 failure *why);

/* The same, for a change to entries or results: the revision that it reads is a new one. */
bool ladder_lock_for_change(database *transaction, const char *slug, int64_t id,
                            ladder_record *found, failure *why);

/* Reads the ladder whose slug is in the path. */
bool ladder_get_requested(http_request *req, ladder_record *found);

bool ladder_lock_requested(http_request *req, ladder_record *found);

/* Locks a ladder that a request's body names. One that is not there makes the request invalid. */
bool ladder_lock_named(http_request *req, const char *slug, ladder_record *found);

/* The functions that change entries follow ladder_lock_for_change(). */

typedef struct {
    int64_t bot_id;
    bool shares_file; /* agreement, once given, stays */
    bool by_key;      /* which does not take over an entry that a person made */
    bool on_trial;    /* it is undone if its bot's trial fails */
} new_entry;

/*
 * Enters the bot, or takes it back, here, on the root, and in each class that it fits. A ladder
 * that is full is a conflict, and a bot that is banned is forbidden.
 */
bool ladder_put_entry(database *transaction, const ladder_record *ladder, const new_entry *entry,
                      failure *why);

/*
 * A ladder that named no rules takes those that its bots and the newcomer were written for, and
 * drops any match under the others. Its first result or key fixes them.
 */
bool ladder_fit_rules(database *transaction, ladder_record *ladder, int64_t newcomer_id,
                      failure *why);

bool ladder_check_not_banned(database *db, const ladder_record *ladder, int64_t bot_id,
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
