#include "rating/bracket.h"

#include <stdlib.h>

#include "rating/heats.h"

const char *const BRACKET_FORMAT_NAMES[] = {"round-robin", "single-elimination",
                                            "double-elimination", "melee", NULL};

/* Bouts that lie side by side in the list. */
typedef struct {
    int first, count;
} bout_round;

static bout *add_empty_bout(bracket *self, bout_stage stage, int round, int side_count) {
    size_t count = (size_t)side_count;
    LIST_ADD(&self->bouts, (bout){.stage = stage,
                                  .round = round,
                                  .side_count = side_count,
                                  .sources = memory_new(count, sizeof(bout_source)),
                                  .tallies = memory_new(count, sizeof(bout_tally)),
                                  .sides = memory_new(count, sizeof(int)),
                                  .walkover = BRACKET_NOBODY});
    return &self->bouts.items[self->bouts.count - 1];
}

static void add_bout(bracket *self, bout_stage stage, int round, bout_source one,
                     bout_source other) {
    bout *added = add_empty_bout(self, stage, round, 2);
    added->sources[0] = one;
    added->sources[1] = other;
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

/* Its lines go to the first so many seeds, or places. */
static bout_round add_first_round(bracket *self, bout_stage stage, bout_source from, int count) {
    int line_count = 2;
    while (line_count < count) {
        line_count *= 2;
    }
    bout_round added = {(int)self->bouts.count, line_count / 2};
    for (int line = 0; line < line_count; line += 2) {
        add_bout(self, stage, 1, (bout_source){from.kind, seed_at(line, line_count)},
                 (bout_source){from.kind, seed_at(line + 1, line_count)});
    }
    return added;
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

static const bout_source SEEDS = {.kind = FROM_SEED};
static const bout_source PLACES = {.kind = FROM_PLACE};

static void add_knock_out(bracket *self, bout_stage stage, bout_source from, int count) {
    bout_round latest = add_first_round(self, stage, from, count);
    for (int round = 2; latest.count > 1; round++) {
        latest = add_halving(self, stage, round, latest, WINNERS);
    }
}

static void lay_out_single(bracket *self) {
    add_knock_out(self, STAGE_MAIN, SEEDS, self->entrant_count);
}

static void lay_out_league(bracket *self) {
    lay_out_round_robin(self);
    int count =
        self->shape.playoff < self->entrant_count ? self->shape.playoff : self->entrant_count;
    if (count > 0) {
        add_knock_out(self, STAGE_FINAL, PLACES, count);
    }
}

/* The final takes as many as a heat can, but at most half, so that the heats matter. */
static void lay_out_melee(bracket *self) {
    int count = self->entrant_count;
    int heat_count = (count - 1) / self->shape.heat_size + 1;
    int *order = heats_draw(count, heat_count, self->shape.heats);
    for (int heat = 0; heat < self->shape.heats * heat_count; heat++) {
        int first = heat % heat_count;
        bout *added = add_empty_bout(self, STAGE_MAIN, heat / heat_count + 1,
                                     (count - first - 1) / heat_count + 1);
        for (int side = 0; side < added->side_count; side++) {
            added->sources[side] =
                seeded(order[(added->round - 1) * count + first + side * heat_count]);
        }
    }
    free(order);
    int half = count < 3 ? 2 : (count + 1) / 2;
    bout *final = add_empty_bout(self, STAGE_FINAL, 1,
                                 half < self->shape.heat_size ? half : self->shape.heat_size);
    for (int side = 0; side < final->side_count; side++) {
        final->sources[side] = (bout_source){FROM_PLACE, side};
    }
}

static void lay_out_double(bracket *self) {
    bout_round upper = add_first_round(self, STAGE_MAIN, SEEDS, self->entrant_count);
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

void bracket_create(bracket *self, bracket_shape shape, int entrant_count) {
    static void (*const LAYOUTS[FORMAT_COUNT])(bracket *) = {lay_out_league, lay_out_single,
                                                             lay_out_double, lay_out_melee};
    *self = (bracket){.shape = shape, .entrant_count = entrant_count};
    LAYOUTS[shape.format](self);
}

void bracket_free(bracket *self) {
    for (bout *each = self->bouts.items; each != LIST_END(&self->bouts); each++) {
        free(each->sources);
        free(each->tallies);
        free(each->sides);
    }
    free(self->bouts.items);
    *self = (bracket){0};
}
