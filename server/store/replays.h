/* What a replay needs beside its recording: seats, cues, debug tracks and backdrops. */
#pragma once

#include "play/summary.h"
#include "scene/cues.h"
#include "store/store.h"

/* A list of {name, side, sentry, classic}, by seat. */
json_t *store_list_seats(store *db, int64_t match_id, failure *why);

/* Appends the round's track, if it has one. */
bool store_read_debug_track(store *db, const match_summary *match, int64_t round, buffer *out,
                            failure *why);

enum { CUES_PER_MATCH = 200 };

json_t *store_add_cue(store *transaction, int64_t match_id, int round, const cue *added,
                      failure *why);

/* Oldest first; only that round's if it is not 0. */
json_t *store_list_cues(store *db, int64_t match_id, int64_t round, failure *why);
bool store_delete_cue(store *db, int64_t match_id, int64_t id, failure *why);

/* An image that is empty takes the ladder's away. */
bool store_set_backdrop(store *db, int64_t ladder_id, bytes image, failure *why);

/* Appends at most so many bytes of it, or nothing if there is none. */
bool store_read_backdrop(store *db, const char *slug, int size_limit, buffer *out, failure *why);
