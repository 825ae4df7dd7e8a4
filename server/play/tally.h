/* Adds seats up into entrants and rounds into a match, and ranks the entrants. */
#pragma once

#include "play/referee.h"
#include "play/result.h"

typedef struct {
    score points; /* unrounded */
    int skipped_turns;
    match_outcome outcome;
} showing;

typedef struct {
    int entrant_count;
    showing entrants[MAX_SEATS];
} tally;

/* An entrant keeps its first forfeit. */
void tally_add(tally *sum, int entrant, const showing *more);
void tally_merge(tally *sum, const tally *more);

/* Fills in one result for each entrant. */
void tally_rank(const tally *sum, const referee *rules, entrant_result *results);
