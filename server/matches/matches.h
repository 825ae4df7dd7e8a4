/* Matches as their users see them: reading, listing and cancelling, and the routes for that. */
#pragma once

#include "bots/bots.h"
#include "db/sql.h"
#include "http/request.h"
#include "http/routes.h"
#include "play/result.h"
#include "play/summary.h"
#include "policy/policy.h"

typedef struct {
    match_summary *items;
    size_t count;
    sql_rows *rows;
} match_list;

void match_list_free(match_list *matches);

entrant_result results_read(sql_row row);

/* Members that are zero do not filter. */
typedef struct {
    caller reader;
    int64_t id;
    const char *state, *rules, *owner;
    bot_ref bot; /* a name alone stands for all of its versions */
    int64_t ladder_id, tournament_id, batch_id;
} match_filter;

/* Newest first; the key is the id. A trial is found only by its id. */
bool matches_list(database *db, const match_filter *filter, db_page page, match_list *matches,
                  failure *why);

/* A list of the one match. What is hidden from the reader is not found. */
bool match_get(database *db, const caller *reader, int64_t id, match_list *match, failure *why);

/* Calls `answer` with the match whose id is the first in the path. A write has it locked. */
bool match_with_requested(http_request *req,
                          bool (*answer)(http_request *req, const match_summary *match));

/* Answers 202 with a match that the request has just queued. */
bool match_respond_queued(http_request *req, int64_t id);

/* One match, a batch's, a ladder's or a tournament's. */
typedef struct {
    int64_t id, batch_id, ladder_id, tournament_id;
} match_selection;

/* Does nothing to those that have ended. */
bool matches_cancel(database *db, const match_selection *which, failure *why);

/* Cancels a ladder's queued matches that have a bot other than these. Releases the list of ids. */
bool matches_cancel_unplayable(database *db, int64_t ladder_id, json_t *playable_ids, failure *why);

extern const route MATCH_ROUTES[];
