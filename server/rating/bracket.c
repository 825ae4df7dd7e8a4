#include "rating/bracket.h"

#include <stdlib.h>

const char *const BRACKET_FORMAT_NAMES[] = {"round-robin", "single-elimination",
                                            "double-elimination", NULL};

int bracket_max_entrants(bracket_format format) {
    return format == FORMAT_ROUND_ROBIN ? 64 : 256;
}

/* Bouts that lie side by side in the list. */
typedef struct {
    int first, count;
} bout_round;

static void add_bout(bracket *self, bout_stage stage, int round, bout_source one,
                     bout_source other) {
    LIST_ADD(&self->bouts, (bout){.stage = stage,
                                  .round = round,
                                  .sources = {one, other},
                                  .walkover = BRACKET_NOBODY});
}

static bout_source seeded(int entrant) {
    return (bout_source){FROM_SEED, entrant};
}

/* The circle method: one stays put while the rest move round. An odd field gets a ghost. */
static void lay_out_round_robin(bracket *self) {
    int circle = self->entrant_count - 1 + self->entrant_count % 2;
    for (int round = 1; round <= circle; round++) {
        for (int pair = 0; pair <= circle / 2; pair++) {
            int one = pair == 0 ? 0 : 1 + (circle - round + pair) % circle;
            int other = 1 + (2 * circle - round - pair) % circle;
            add_bout(self, STAGE_MAIN, round, seeded(one < other ? one : other),
                     seeded(one < other ? other : one));
        }
    }
}

/* The usual draw, such as 1 8 4 5 2 7 3 6: the better two seeds are, the later they can meet. */
static int seed_at(int line, int line_count) {
    int seed = 0;
    for (int size = 2; size <= line_count; size *= 2) {
        seed = line / (line_count / size) % 2 == 0 ? seed : size - 1 - seed;
    }
    return seed;
}

static bout_round add_first_round(bracket *self) {
    int line_count = 2;
    while (line_count < self->entrant_count) {
        line_count *= 2;
    }
    for (int line = 0; line < line_count; line += 2) {
        add_bout(self, STAGE_MAIN, 1, seeded(seed_at(line, line_count)),
                 seeded(seed_at(line + 1, line_count)));
    }
    return (bout_round){0, line_count / 2};
}

/* Pairs off the winners, or the losers, of neighbouring bouts. */
static bout_round add_halving(bracket *self, bout_stage stage, int round, bout_round earlier,
                              bout_source from) {
    bout_round added = {(int)self->bouts.count, earlier.count / 2};
    for (int index = earlier.first; index < earlier.first + earlier.count; index += 2) {
        add_bout(self, stage, round, (bout_source){from.kind, index},
                 (bout_source){from.kind, index + 1});
    }
    return added;
}

/* Those just beaten come in at the far end every other time, which puts off rematches. */
static bout_round add_drop_in(bracket *self, int round, bout_round survivors, bout_round beaten) {
    bout_round added = {(int)self->bouts.count, beaten.count};
    for (int i = 0; i < beaten.count; i++) {
        int dropped = round % 4 == 2 ? beaten.count - 1 - i : i;
        add_bout(self, STAGE_LOSERS, round, (bout_source){FROM_LOSER, beaten.first + dropped},
                 (bout_source){FROM_WINNER, survivors.first + i});
    }
    return added;
}

static const bout_source WINNERS = {.kind = FROM_WINNER};
static const bout_source LOSERS = {.kind = FROM_LOSER};

static void lay_out_single(bracket *self) {
    bout_round latest = add_first_round(self);
    for (int round = 2; latest.count > 1; round++) {
        latest = add_halving(self, STAGE_MAIN, round, latest, WINNERS);
    }
}

static void lay_out_double(bracket *self) {
    bout_round upper = add_first_round(self);
    bout_round lower = upper;
    bout_source challenger = {FROM_LOSER, 0};
    for (int round = 2; upper.count > 1; round++) {
        lower =
            add_halving(self, STAGE_LOSERS, 2 * round - 3, lower, round == 2 ? LOSERS : WINNERS);
        upper = add_halving(self, STAGE_MAIN, round, upper, WINNERS);
        lower = add_drop_in(self, 2 * round - 2, lower, upper);
        challenger = (bout_source){FROM_WINNER, lower.first};
    }
    int final = (int)self->bouts.count;
    add_bout(self, STAGE_FINAL, 1, (bout_source){FROM_WINNER, upper.first}, challenger);
    add_bout(self, STAGE_FINAL, 2, (bout_source){FROM_WINNER, final},
             (bout_source){FROM_LOSER, final});
}

void bracket_create(bracket *self, bracket_format format, int entrant_count, int matches_per_bout) {
    static void (*const LAYOUTS[FORMAT_COUNT])(bracket *) = {lay_out_round_robin, lay_out_single,
                                                             lay_out_double};
    *self = (bracket){
        .format = format, .entrant_count = entrant_count, .matches_per_bout = matches_per_bout};
    LAYOUTS[format](self);
}

void bracket_free(bracket *self) {
    free(self->bouts.items);
    *self = (bracket){0};
}

static int entrant_from(const bracket *self, bout_source source) {
    if (source.kind == FROM_SEED) {
        return source.index < self->entrant_count ? source.index : BRACKET_NOBODY;
    }
    const bout *earlier = &self->bouts.items[source.index];
    return source.kind == FROM_WINNER ? earlier->winner : earlier->loser;
}

/* The second final is played only if the first gave the unbeaten entrant its first loss. */
static bool is_needless_rematch(const bracket *self, const bout *current) {
    if (current->stage != STAGE_FINAL || current->round != 2) {
        return false;
    }
    const bout *first = &self->bouts.items[current->sources[0].index];
    return first->state == BOUT_DECIDED && first->winner == first->sides[0];
}

static bool is_open(const bout *each) {
    return each->state == BOUT_WAITING || each->state == BOUT_PLAYING;
}

static bool waits_for_round(const bracket *self, size_t index) {
    int round = self->bouts.items[index].round;
    while (self->format == FORMAT_ROUND_ROBIN && index-- > 0 &&
           self->bouts.items[index].round >= round - 1) {
        if (self->bouts.items[index].round < round && is_open(&self->bouts.items[index])) {
            return true;
        }
    }
    return false;
}

/* Positive if the first side has won, negative if the second has, and 0 for a draw. */
static int64_t margin_of(const bracket *self, const bout *played) {
    if (played->walkover != BRACKET_NOBODY) {
        return played->walkover == played->sides[0] ? 1 : -1;
    }
    const bout_tally *one = &played->tallies[0];
    const bout_tally *other = &played->tallies[1];
    bool may_draw = self->format == FORMAT_ROUND_ROBIN;
    const int64_t margins[] = {one->wins - other->wins, one->score - other->score,
                               one->firsts - other->firsts,
                               may_draw ? 0 : played->sides[1] - played->sides[0]};
    size_t decisive = 0;
    while (decisive + 1 < COUNT_OF(margins) && margins[decisive] == 0) {
        decisive++;
    }
    return margins[decisive];
}

static void decide(const bracket *self, bout *played) {
    int64_t margin = margin_of(self, played);
    played->state = BOUT_DECIDED;
    played->winner = margin == 0 ? BRACKET_NOBODY : played->sides[margin < 0];
    played->loser = margin == 0 ? BRACKET_NOBODY : played->sides[margin > 0];
}

void bracket_settle(bracket *self, size_t index) {
    bout *current = &self->bouts.items[index];
    int *sides = current->sides;
    sides[0] = entrant_from(self, current->sources[0]);
    sides[1] = is_needless_rematch(self, current) ? BRACKET_NOBODY
                                                  : entrant_from(self, current->sources[1]);
    current->winner = current->loser = BRACKET_UNKNOWN;
    if (sides[0] == BRACKET_NOBODY || sides[1] == BRACKET_NOBODY) {
        current->state = BOUT_BYE;
        current->winner = sides[sides[0] == BRACKET_NOBODY];
        current->loser = BRACKET_NOBODY;
    } else if (sides[0] == BRACKET_UNKNOWN || sides[1] == BRACKET_UNKNOWN ||
               waits_for_round(self, index)) {
        current->state = BOUT_WAITING;
    } else if (current->walkover == BRACKET_NOBODY &&
               current->matches_played < self->matches_per_bout) {
        current->state = BOUT_PLAYING;
    } else {
        decide(self, current);
    }
}

bool bracket_is_over(const bracket *self) {
    for (size_t i = 0; i < self->bouts.count; i++) {
        if (is_open(&self->bouts.items[i])) {
            return false;
        }
    }
    return true;
}
