/* Making, listing, changing and deleting ladders, with their presets and backdrops. */
#pragma once

#include "ladders/ladders.h"

/* A slug that is taken is a conflict. A class begins with those of its parent's bots that fit. */
bool ladder_add(database *transaction, const char *slug, const competition_rules *terms,
                int64_t parent_id, int64_t *id, failure *why);

/* `changes` has some of the columns, already checked. A target_ci that is null is dropped. */
bool ladder_change(database *db, int64_t id, json_t *changes, failure *why);

/* A new list of strings, or NULL. */
json_t *ladder_list_slugs(database *db, failure *why);

bool ladder_respond(http_request *req, int status, const char *slug);
bool competition_check_wording(const json_t *body, failure *why);

extern const route LADDER_SETUP_ROUTES[];
