/*
 * Ladders, and the routes that make and change them. A weight class has entries of its own, and
 * takes all else from its root, which is its parent. The root's lock is the lock of its classes.
 */
#pragma once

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
    bool paused, open, shares_files;
    char min_client[RELEASE_MAX_BYTES + 1];
    int64_t revision, rebuilt_revision;
} ladder_record;

/* By slug, or if that is NULL, by id. */
bool ladder_get(database *db, const char *slug, int64_t id, ladder_record *found, failure *why);

/* A slug that is taken is a conflict. A class begins with those of its parent's bots that fit. */
bool ladder_add(database *transaction, const char *slug, const competition_rules *terms,
                int64_t parent_id, int64_t *id, failure *why);

/* `changes` has some of the columns, already checked. A target_ci that is null is dropped. */
bool ladder_change(database *db, int64_t id, json_t *changes, failure *why);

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

/* A new list of strings, or NULL. */
json_t *ladder_list_slugs(database *db, failure *why);

bool ladder_respond(http_request *req, int status, const char *slug);
bool competition_check_wording(const json_t *body, failure *why);

extern const route LADDER_ROUTES[];
