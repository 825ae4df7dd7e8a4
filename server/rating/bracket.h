/*
 * A tournament's bouts. Their layout follows from the format and the number of entrants, and their
 * state from the matches played, so nothing else is stored. Stored matches name bouts by their
 * place in this layout, which therefore must never change.
 */
#pragma once

#include <stdbool.h>

#include "base/memory.h"
#include "rating/pairing.h"

typedef enum {
    FORMAT_ROUND_ROBIN,
    FORMAT_SINGLE_ELIMINATION,
    FORMAT_DOUBLE_ELIMINATION,
    FORMAT_COUNT
} bracket_format;

/* Entrants are numbered by seed, from 0. A side of a bout may also be one of these. */
enum { BRACKET_NOBODY = -1, BRACKET_UNKNOWN = -2 };

typedef enum { STAGE_MAIN, STAGE_LOSERS, STAGE_FINAL } bout_stage;

typedef enum {
    BOUT_WAITING, /* for earlier ones */
    BOUT_PLAYING,
    BOUT_DECIDED,
    BOUT_BYE, /* it has one entrant or none, and is not played */
} bout_state;

typedef struct {
    enum { FROM_SEED, FROM_WINNER, FROM_LOSER } kind;
    int index; /* an entrant's, or an earlier bout's */
} bout_source;

/* What one entrant has done in a bout's finished matches. */
typedef struct {
    int wins;
    int64_t score, firsts;
} bout_tally;

typedef struct {
    bout_stage stage;
    int round; /* from 1 in each stage */
    bout_source sources[2];

    /* The caller fills these in. */
    int matches_played;
    bout_tally tallies[2];
    int walkover; /* the entrant that an admin made the winner, or BRACKET_NOBODY */

    /* bracket_settle() fills these in. A drawn bout has BRACKET_NOBODY for both outcomes. */
    bout_state state;
    int sides[2];
    int winner, loser;
} bout;

typedef struct {
    bracket_format format;
    int entrant_count;
    int matches_per_bout;
    LIST(bout) bouts; /* each after those it depends on */
} bracket;

/* A list that NULL ends, in the order of the enum. */
extern const char *const BRACKET_FORMAT_NAMES[];

int bracket_max_entrants(bracket_format format);

/* For two entrants or more. */
void bracket_create(bracket *self, bracket_format format, int entrant_count, int matches_per_bout);
void bracket_free(bracket *self);

/* Settles one bout from its tallies. The bouts before it must have been settled. */
void bracket_settle(bracket *self, size_t index);

bool bracket_is_over(const bracket *self);

typedef struct {
    int entrant;
    int place; /* from 1; those knocked out in one round share it; 0 while still in a knock-out */
    int wins, draws, losses;
    double points;
    double share; /* of the scores, in percent, averaged over its bouts; NaN before the first */
} placing;

/* Fills in one for each entrant, the best first. */
void bracket_place(const bracket *self, placing *table);
