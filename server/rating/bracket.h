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
    FORMAT_MELEE,
    FORMAT_COUNT
} bracket_format;

/* Entrants are numbered by seed, from 0. A side of a bout may also be one of these. */
enum { BRACKET_NOBODY = -1, BRACKET_UNKNOWN = -2 };

/* The last is double elimination's finals, a round robin's play-off, or a melee's final. */
typedef enum { STAGE_MAIN, STAGE_LOSERS, STAGE_FINAL } bout_stage;

typedef enum {
    BOUT_WAITING, /* for earlier ones */
    BOUT_PLAYING,
    BOUT_DECIDED,
    BOUT_BYE, /* it has one entrant or none, and is not played */
} bout_state;

typedef struct {
    enum { FROM_SEED, FROM_WINNER, FROM_LOSER, FROM_PLACE } kind;
    int index; /* an entrant's, an earlier bout's, or a place in the main stage's table */
} bout_source;

/* What one entrant has done in a bout's finished matches. */
typedef struct {
    int wins;
    int64_t score, firsts;
} bout_tally;

typedef struct {
    bout_stage stage;
    int round;      /* from 1 in each stage */
    int side_count; /* two, but for a melee; each of the arrays has so many */
    bout_source *sources;

    /* The caller fills these in. */
    int matches_played;
    bout_tally *tallies;
    int walkover; /* the entrant that was made the winner, or BRACKET_NOBODY */
    bool is_void; /* it is over, and counts for nothing */

    /* bracket_settle() fills these in. A drawn bout has BRACKET_NOBODY for both outcomes. */
    bout_state state;
    int *sides;
    int winner, loser;
} bout;

enum { BRACKET_MAX_ENTRANTS = 256 };

typedef struct {
    bracket_format format;
    int matches_per_bout;
    int heats, heat_size; /* of a melee: how many each entrant plays, and the most in one */
    int playoff;          /* of a round robin: the places that go on to a knock-out, or 0 */
} bracket_shape;

typedef struct {
    bracket_shape shape;
    int entrant_count;
    bool is_disqualified[BRACKET_MAX_ENTRANTS]; /* the caller's; such a one is in no bout */
    LIST(bout) bouts;                           /* each after those it depends on */
    int qualifiers[BRACKET_MAX_ENTRANTS];       /* by their place in the main stage */
} bracket;

/* A list that NULL ends, in the order of the enum. */
extern const char *const BRACKET_FORMAT_NAMES[];

/* For two entrants or more. */
void bracket_create(bracket *self, bracket_shape shape, int entrant_count);
void bracket_free(bracket *self);

/* Settles one bout from its tallies. The bouts before it must have been settled. */
void bracket_settle(bracket *self, size_t index);

static inline bool bout_is_open(const bout *each) {
    return each->state == BOUT_WAITING || each->state == BOUT_PLAYING;
}

/* Positive if the one side has done better than the other, and 0 only for a draw. */
int64_t bout_margin(const bracket *self, const bout *played, int one, int other);

bool bracket_is_over(const bracket *self);

typedef struct {
    int entrant;
    int place; /* from 1; those knocked out in one round share it; 0 if undecided or disqualified */
    int wins, draws, losses;
    double points;
    double share; /* of the scores, in percent, averaged over its bouts; NaN before the first */
} placing;

/* Fills in one for each entrant, the best first. */
void bracket_place(const bracket *self, placing *table);

/* The same by a round robin or by heats alone. */
void bracket_place_main_stage(const bracket *self, placing *table);
