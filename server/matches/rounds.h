/* What a match's latest attempt has left so far: rounds, recordings and console logs. */
#pragma once

#include "http/routes.h"
#include "play/result.h"
#include "play/summary.h"

typedef struct {
    int round, turns;
    const entrant_result *results; /* one for each of the match's entrants */
} round_record;

typedef struct {
    round_record *items;
    size_t count;
    entrant_result *results;
} round_list;

/* In order; the key is the round's number. */
bool rounds_list(database *db, const match_summary *match, db_page page, round_list *rounds,
                 failure *why);
void round_list_free(round_list *rounds);

/* Sets a FAILURE_GONE, and returns false. */
bool replay_refuse_pruned(const match_summary *match, failure *why);

/* Appends the round's chunk to `out`; or fails, with FAILURE_NOT_FOUND or as above. */
bool round_read_recording(database *db, const match_summary *match, int64_t round, buffer *out,
                          failure *why);

extern const route ROUND_ROUTES[];
