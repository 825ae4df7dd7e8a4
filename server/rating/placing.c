/* A tournament's table, with the tie-breaks that docs/tournaments.md states. */
#include "rating/bracket.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    placing row;
    pairing shares;
    double among_equals; /* its points against those that have as many as it has */
    bool is_disqualified;
} record;

static bool is_knock_out(const bracket *self) {
    return self->shape.format == FORMAT_SINGLE_ELIMINATION ||
           self->shape.format == FORMAT_DOUBLE_ELIMINATION;
}

/* A play-off or a melee's final decides places, and leaves the table's figures as they were. */
static bool counts(const bracket *self, const bout *each) {
    return each->state == BOUT_DECIDED && !each->is_void &&
           (each->stage == STAGE_MAIN || is_knock_out(self));
}

static double points_of(const bout *played, int entrant) {
    return played->winner == BRACKET_NOBODY ? 0.5 : played->winner == entrant;
}

static void add_side(record *own, const bout *played, int side) {
    double points = points_of(played, played->sides[side]);
    own->row.points += points;
    own->row.wins += points == 1;
    own->row.draws += points == 0.5;
    own->row.losses += points == 0;
    for (int other = 0; played->matches_played > 0 && other < played->side_count; other++) {
        if (other != side && played->sides[other] >= 0) {
            pairing_add(&own->shares, (battle_side){.score = played->tallies[side].score},
                        (battle_side){.score = played->tallies[other].score});
        }
    }
}

static void add_among_equals(const bout *played, record *records) {
    if (records[played->sides[0]].row.points == records[played->sides[1]].row.points) {
        for (int side = 0; side < 2; side++) {
            records[played->sides[side]].among_equals += points_of(played, played->sides[side]);
        }
    }
}

static void gather(const bracket *self, record *records) {
    for (int entrant = 0; entrant < self->entrant_count; entrant++) {
        records[entrant] =
            (record){.row.entrant = entrant, .is_disqualified = self->is_disqualified[entrant]};
    }
    for (const bout *each = self->bouts.items; each != LIST_END(&self->bouts); each++) {
        for (int side = 0; counts(self, each) && side < each->side_count; side++) {
            if (each->sides[side] >= 0) {
                add_side(&records[each->sides[side]], each, side);
            }
        }
    }
    for (const bout *each = self->bouts.items; each != LIST_END(&self->bouts); each++) {
        if (self->shape.format == FORMAT_ROUND_ROBIN && counts(self, each)) {
            add_among_equals(each, records);
        }
    }
    for (int entrant = 0; entrant < self->entrant_count; entrant++) {
        records[entrant].row.share = pairing_share(&records[entrant].shares);
    }
}

static int compare_records(const void *left, const void *right, void *tree) {
    const record *a = left;
    const record *b = right;
    bracket_format format = ((const bracket *)tree)->shape.format;
    const double margins[] = {b->is_disqualified - a->is_disqualified, b->row.place - a->row.place,
                              format == FORMAT_ROUND_ROBIN ? a->row.points - b->row.points : 0,
                              a->among_equals - b->among_equals,
                              is_knock_out(tree) ? 0
                                                 : fmax(a->row.share, -1) - fmax(b->row.share, -1)};
    for (size_t i = 0; i < COUNT_OF(margins); i++) {
        if (margins[i] != 0) {
            return margins[i] > 0 ? -1 : 1;
        }
    }
    return a->row.entrant - b->row.entrant;
}

static void sort_into(const bracket *self, record *records, placing *table) {
    qsort_r(records, (size_t)self->entrant_count, sizeof *records, compare_records, (void *)self);
    for (int i = 0; i < self->entrant_count; i++) {
        table[i] = records[i].row;
    }
}

void bracket_place_main_stage(const bracket *self, placing *table) {
    record records[BRACKET_MAX_ENTRANTS];
    gather(self, records);
    sort_into(self, records, table);
    for (int i = 0; i < self->entrant_count; i++) {
        table[i].place = records[i].is_disqualified ? 0 : i + 1;
    }
}

static bout_stage eliminating_stage(const bracket *self) {
    if (!is_knock_out(self)) {
        return STAGE_FINAL;
    }
    return self->shape.format == FORMAT_DOUBLE_ELIMINATION ? STAGE_LOSERS : STAGE_MAIN;
}

/* A loser's place follows from how many are still to go out after its round, played yet or not. */
static void place_losers(const bracket *self, record *records) {
    int above = self->shape.format == FORMAT_DOUBLE_ELIMINATION ? 2 : 1;
    int in_round = 0;
    int round = 0;
    for (size_t i = self->bouts.count; i-- > 0;) {
        const bout *each = &self->bouts.items[i];
        if (each->stage == eliminating_stage(self) && each->state != BOUT_BYE) {
            above += each->round == round ? 0 : in_round;
            in_round = each->round == round ? in_round + 1 : 1;
            round = each->round;
            if (each->loser >= 0) {
                records[each->loser].row.place = above + 1;
            }
        }
    }
}

/* The last bout that is played has the first two, or in a melee all of its own. */
static void place_finalists(const bracket *self, record *records) {
    const bout *final = &self->bouts.items[self->bouts.count - 1];
    while (final->state == BOUT_BYE && final > self->bouts.items) {
        final--;
    }
    for (int side = 0; side < final->side_count; side++) {
        int place = 1;
        for (int rival = 0; rival < final->side_count; rival++) {
            place += final->sides[rival] >= 0 && bout_margin(self, final, rival, side) > 0;
        }
        if (final->sides[side] >= 0) {
            records[final->sides[side]].row.place = place;
        }
    }
}

/* Those who have gone on to a last stage have no place until that gives them one. */
static void place_by_main_stage(const bracket *self, record *records, placing *table) {
    bracket_place_main_stage(self, table);
    for (int i = 0; i < self->entrant_count; i++) {
        records[table[i].entrant].row.place = table[i].place;
    }
    for (const bout *each = self->bouts.items; each != LIST_END(&self->bouts); each++) {
        for (int side = 0; each->stage == STAGE_FINAL && side < each->side_count; side++) {
            if (each->sides[side] >= 0) {
                records[each->sides[side]].row.place = 0;
            }
        }
    }
}

void bracket_place(const bracket *self, placing *table) {
    if (self->shape.format == FORMAT_ROUND_ROBIN && self->shape.playoff == 0) {
        bracket_place_main_stage(self, table);
        return;
    }
    record records[BRACKET_MAX_ENTRANTS];
    gather(self, records);
    if (!is_knock_out(self)) {
        place_by_main_stage(self, records, table);
    }
    if (self->shape.format != FORMAT_MELEE) {
        place_losers(self, records);
    }
    if (self->bouts.count > 0 && bracket_is_over(self)) {
        place_finalists(self, records);
    }
    sort_into(self, records, table);
}
