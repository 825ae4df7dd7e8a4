#include "rating/heats.h"

#include <stdbool.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/rng.h"

enum { MOST_PASSES = 4 };

typedef struct {
    int count, heat_count;
    int *meetings; /* so far, for each two entrants */
    int *order;    /* of the round being drawn */
} heat_draw;

/* What it costs to meet those in a place's heat again, but for whoever has that place. */
static int repeats_at(const heat_draw *self, int entrant, int place) {
    int sum = 0;
    for (int other = place % self->heat_count; other < self->count; other += self->heat_count) {
        int met = self->meetings[entrant * self->count + self->order[other]];
        sum += other == place ? 0 : met * met * met;
    }
    return sum;
}

/* The cost grows steeply, so that no two meet far more often than the rest. */
static bool swap_where_better(heat_draw *self) {
    bool has_swapped = false;
    for (int one = 0; one < self->count; one++) {
        for (int other = 0; other < one; other++) {
            int a = self->order[one];
            int b = self->order[other];
            if ((one - other) % self->heat_count != 0 &&
                repeats_at(self, a, other) + repeats_at(self, b, one) <
                    repeats_at(self, a, one) + repeats_at(self, b, other)) {
                self->order[one] = b;
                self->order[other] = a;
                has_swapped = true;
            }
        }
    }
    return has_swapped;
}

/* The first round spreads the seeds over the heats, and later ones start from a shuffle. */
static void draw_round(heat_draw *self, int round) {
    rng chance = rng_stream(0, (uint64_t)round);
    for (int place = 0; place < self->count; place++) {
        int other = round == 0 ? place : (int)rng_below(&chance, (size_t)place + 1);
        self->order[place] = self->order[other];
        self->order[other] = place;
    }
    for (int pass = 0; pass < MOST_PASSES && swap_where_better(self);) {
        pass++;
    }
    for (int one = 0; one < self->count; one++) {
        for (int other = one % self->heat_count; other < self->count; other += self->heat_count) {
            self->meetings[self->order[one] * self->count + self->order[other]]++;
        }
    }
}

int *heats_draw(int entrant_count, int heat_count, int round_count) {
    size_t count = (size_t)entrant_count;
    int *orders = memory_new(count * (size_t)round_count, sizeof *orders);
    heat_draw self = {entrant_count, heat_count, memory_new(count * count, sizeof(int)), orders};
    for (int round = 0; round < round_count; round++, self.order += count) {
        draw_round(&self, round);
    }
    free(self.meetings);
    return orders;
}
