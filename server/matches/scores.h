/* The bare scores of a batch's or a tournament's matches, and who is in a ladder's. */
#pragma once

#include "base/memory.h"
#include "db/sql.h"
#include "matches/matches.h"
#include "play/summary.h"
#include "rating/fixture.h"
#include "rating/pairing.h"

typedef struct {
    int64_t id;
    int step, meeting;
    match_state state;
    int entrant_count;
    const battle_side *sides; /* in entry order; their scores count once it has finished */
    int winner;               /* the entrant that ranks first alone, or -1 */
} match_scores;

typedef struct {
    LIST(match_scores) matches; /* by step, and then oldest first */
    battle_side *sides;
} score_sheet;

/* Free the sheet whether or not this succeeds. */
bool score_sheet_read(database *db, const match_selection *which, score_sheet *sheet, failure *why);
void score_sheet_free(score_sheet *sheet);
/* Reads the columns bot_ids and focus_ids. */
fixture fixture_read(sql_row row);
