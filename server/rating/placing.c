/* A tournament's table, with the tie-breaks that docs/tournaments.md states. */
#include "rating/bracket.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
    placing row;
    pairing shares;
    double among_equals; /* its points against those that have as many as it has */
    int lasted;          /* the later it was knocked out, the higher */
} record;

static double points_of(const bout *played, int entrant) {
    return played->winner == BRACKET_NOBODY ? 0.5 : played->winner == entrant;
}

static void add_side(record *own, const bout *played, int side) {
    double points = points_of(played, played->sides[side]);
    own->row.points += points;
    own->row.wins += points == 1;
    own->row.draws += points == 0.5;
    own->row.losses += points == 0;
    if (played->matches_played > 0) {
        pairing_add(&own->shares, (battle_side){.score = played->tallies[side].score},
                    (battle_side){.score = played->tallies[1 - side].score});
    }
}

static void add_bout(const bracket *self, const bout *played, record *records) {
    add_side(&records[played->sides[0]], played, 0);
    add_side(&records[played->sides[1]], played, 1);
    int lives = self->format == FORMAT_DOUBLE_ELIMINATION ? 2 : 1;
    if (self->format != FORMAT_ROUND_ROBIN && records[played->loser].row.losses == lives) {
        records[played->loser].lasted =
            (int)played->stage * self->entrant_count * 2 + played->round;
    }
}

static void add_among_equals(const bout *played, record *records) {
    if (records[played->sides[0]].row.points == records[played->sides[1]].row.points) {
        for (int side = 0; side < 2; side++) {
            records[played->sides[side]].among_equals += points_of(played, played->sides[side]);
        }
    }
}

static int compare_knock_out(const void *left, const void *right) {
    const record *a = left;
    const record *b = right;
    if (a->lasted != b->lasted) {
        return a->lasted > b->lasted ? -1 : 1;
    }
    return a->row.entrant - b->row.entrant;
}

static int compare_round_robin(const void *left, const void *right) {
    const record *a = left;
    const record *b = right;
    const double margins[] = {a->row.points - b->row.points, a->among_equals - b->among_equals,
                              fmax(a->row.share, -1) - fmax(b->row.share, -1)};
    for (size_t i = 0; i < COUNT_OF(margins); i++) {
        if (margins[i] != 0) {
            return margins[i] > 0 ? -1 : 1;
        }
    }
    return a->row.entrant - b->row.entrant;
}

static void gather(const bracket *self, record *records) {
    for (int entrant = 0; entrant < self->entrant_count; entrant++) {
        records[entrant] = (record){.row.entrant = entrant, .lasted = INT_MAX};
    }
    for (size_t i = 0; i < self->bouts.count; i++) {
        if (self->bouts.items[i].state == BOUT_DECIDED) {
            add_bout(self, &self->bouts.items[i], records);
        }
    }
    for (size_t i = 0; i < self->bouts.count; i++) {
        if (self->bouts.items[i].state == BOUT_DECIDED) {
            add_among_equals(&self->bouts.items[i], records);
        }
    }
    for (int entrant = 0; entrant < self->entrant_count; entrant++) {
        records[entrant].row.share = pairing_share(&records[entrant].shares);
    }
}

void bracket_place(const bracket *self, placing *table) {
    bool is_knock_out = self->format != FORMAT_ROUND_ROBIN;
    bool is_over = bracket_is_over(self);
    record *records = memory_new((size_t)self->entrant_count, sizeof *records);
    gather(self, records);
    qsort(records, (size_t)self->entrant_count, sizeof *records,
          is_knock_out ? compare_knock_out : compare_round_robin);
    for (int i = 0; i < self->entrant_count; i++) {
        table[i] = records[i].row;
        bool shares_place = is_knock_out && i > 0 && records[i].lasted == records[i - 1].lasted;
        table[i].place = shares_place ? table[i - 1].place : i + 1;
        if (is_knock_out && !is_over && records[i].lasted == INT_MAX) {
            table[i].place = 0;
        }
    }
    free(records);
}
