/* A tournament as it stands: its entries and its matches, put through its bracket. */
#pragma once

#include "base/failure.h"
#include "base/json.h"
#include "db/database.h"
#include "matches/scores.h"
#include "rating/bracket.h"
#include "tournaments/tournaments.h"

typedef struct {
    const match_scores *first; /* in the sheet */
    size_t count;
    int in_hand, failed; /* how many are queued or running, and how many have failed */
} bout_matches;

typedef struct {
    json_t *entries; /* by seed */
    score_sheet sheet;
    bracket tree;          /* without bouts until it has started */
    bout_matches *matches; /* like the bouts */
} draw;

int64_t draw_bot_id(const draw *loaded, int entrant);

/* Free it whether or not this succeeds. */
bool draw_load(database *db, const tournament_record *tournament, draw *loaded, failure *why);
void draw_free(draw *loaded);

/* New lists, in the API's shapes. */
json_t *draw_bouts_json(const draw *loaded);
json_t *draw_standings_json(const draw *loaded);
