/* Taking results out of the standings, and putting them back. Voidings may overlap. */
#pragma once

#include "base/json.h"
#include "store/store.h"

/* A result must meet all that are not zero. */
typedef struct {
    int64_t ladder_id; /* a root */
    int64_t match_id, key_id;
    const char *worker;     /* "HOST:PID", or a host for all of its workers */
    const char *client;     /* the release, as volunteers' clients gave it */
    int64_t from_ms, to_ms; /* when we recorded it; the end is not included */
} void_criteria;

bool store_count_voidable(store *db, const void_criteria *criteria, int64_t *count, failure *why);

typedef struct {
    void_criteria criteria;
    json_t *as_requested;
    const char *reason;
    int64_t account_id;
} new_voiding;

/* It holds the results that meet the criteria now. If there are none, that is invalid. */
bool store_add_voiding(store *transaction, const new_voiding *voiding, int64_t *id, failure *why);

/* Does nothing to one that is undone already, or that does not exist. */
bool store_undo_voiding(store *transaction, int64_t id, failure *why);

/* Newest first; only that one if the id is not 0. */
json_t *store_list_voidings(store *db, int64_t id, store_page page, failure *why);
