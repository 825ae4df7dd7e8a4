/*
 * Ladders. A weight class has entries of its own, and all else of its root, which is its parent.
 * Whoever changes entries or results first locks the root and raises its revision.
 */
#pragma once

#include "play/competition_rules.h"
#include "rating/release.h"
#include "rating/schedule.h"
#include "store/store.h"

typedef struct {
    int64_t id, root_id;
    char slug[SLUG_MAX_BYTES + 1];
    competition_rules terms;
    bool is_chart_due; /* its rank history lags its results, and has rested long enough */

    /* The root's. */
    ladder_target target;
    bool paused, open, shares_files;
    char min_client[RELEASE_MAX_BYTES + 1];
    int64_t revision, rebuilt_revision;
} ladder_record;

/* By slug, or if that is NULL, by id. */
bool store_get_ladder(store *db, const char *slug, int64_t id, ladder_record *found, failure *why);

/* Waits for the root's lock, and then reads the ladder again. */
bool store_lock_ladder(store *transaction, ladder_record *ladder, failure *why);

/* The same, for a change: the revision that it reads is a new one. */
bool store_revise_ladder(store *transaction, ladder_record *ladder, failure *why);

/* Members that are zero do not filter. */
typedef struct {
    const char *slug;
    int64_t bot_id; /* one that has entered, retired or not */
} ladder_filter;

/* Oldest first. */
json_t *store_list_ladders(store *db, const ladder_filter *filter, store_page page, failure *why);

/* A list of strings. */
json_t *store_list_ladder_slugs(store *db, failure *why);

/* A slug that is taken is a conflict. A class begins with those of its parent's bots that fit. */
bool store_add_ladder(store *transaction, const char *slug, const competition_rules *terms,
                      int64_t parent_id, int64_t *id, failure *why);

/*
 * Follows the root's lock, and reads the ladder again. One that named no rules takes those that its
 * bots and the newcomer were written for, and drops any match under the others. Its first result or
 * key fixes them.
 */
bool store_fit_ladder_rules(store *transaction, ladder_record *ladder, int64_t newcomer_id,
                            failure *why);

/* `changes` has some of the columns, already checked. A target_ci that is null is dropped. */
bool store_change_ladder(store *db, int64_t id, json_t *changes, failure *why);

/* "waiting", "playing" or "idle". */
bool store_set_activity(store *transaction, const ladder_record *ladder, const char *activity,
                        failure *why);

/* A root with classes, or with results that are not void, is a conflict. Its matches stay. */
bool store_delete_ladder(store *transaction, const ladder_record *ladder, failure *why);
