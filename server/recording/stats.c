#include "recording/stats.h"

#include <stdlib.h>

#include "recording/milli.h"

static double rounded(double value) {
    return milli_value(milli_of(value));
}

static int band_of(double value, double width, int count) {
    return (int)fmax(0, fmin(count - 1, floor(value / width)));
}

void stats_seat_side(stats_counter *self, int seat_count) {
    int side = self->seats.count == 0 ? 0 : self->seats.items[self->seats.count - 1].side + 1;
    for (int i = 0; i < seat_count; i++) {
        LIST_ADD(&self->seats, (seat_stats){.side = side});
    }
}

/* Infinite if there is none. */
static double distance_to_enemy(const stats_counter *self, const frame *world, size_t seat,
                                bool is_alive) {
    double x = rounded(world->tanks[seat].x);
    double y = rounded(world->tanks[seat].y);
    double least = INFINITY;
    for (size_t other = 0; other < self->seats.count; other++) {
        const tank_state *enemy = &world->tanks[other];
        if (enemy->alive == is_alive &&
            self->seats.items[other].side != self->seats.items[seat].side) {
            double across = rounded(enemy->x) - x;
            double up = rounded(enemy->y) - y;
            least = fmin(least, across * across + up * up);
        }
    }
    return sqrt(least);
}

static void count_position(stats_counter *self, const frame *world, size_t seat) {
    double distance = distance_to_enemy(self, world, seat, true);
    if (isfinite(distance)) {
        seat_stats *own = &self->seats.items[seat];
        const tank_state *tank = &world->tanks[seat];
        own->sum.turns++;
        own->sum.distance += distance;
        own->map[band_of(rounded(tank->y) * STATS_MAP_ROWS, self->height, STATS_MAP_ROWS)]
                [band_of(rounded(tank->x) * STATS_MAP_COLUMNS, self->width, STATS_MAP_COLUMNS)]++;
    }
}

/* A shot after the last kill goes by the nearest wreck, so that the ranges add up to the whole. */
static void count_shot(stats_counter *self, const frame *world, const frame_event *event) {
    seat_stats *own = &self->seats.items[event->seat];
    double distance = distance_to_enemy(self, world, (size_t)event->seat, true);
    if (isinf(distance)) {
        distance = distance_to_enemy(self, world, (size_t)event->seat, false);
    }
    int range = band_of(distance, STATS_RANGE_WIDTH, STATS_RANGES);
    LIST_ADD(&self->bullets, (fired_bullet){event->bullet.id, range});
    own->sum.fired.shots++;
    own->sum.firepower += rounded(event->bullet.power);
    own->sum.by_distance[range].shots++;
    own->by_round.items[own->by_round.count - 1].shots++;
}

static void count_hit(stats_counter *self, const frame_event *event) {
    seat_stats *own = &self->seats.items[event->seat];
    seat_stats *victim = &self->seats.items[event->other];
    own->sum.fired.hits++;
    own->sum.friendly_hits += victim->side == own->side;
    own->sum.damage_dealt += rounded(event->damage);
    victim->sum.damage_taken += rounded(event->damage);
    own->by_round.items[own->by_round.count - 1].hits++;
    for (size_t i = self->bullets.count; i-- > 0;) {
        if (self->bullets.items[i].id == event->bullet.id) {
            own->sum.by_distance[self->bullets.items[i].range].hits++;
            break;
        }
    }
}

static void count_event(stats_counter *self, const frame *world, const frame_event *event) {
    stats_sum *sum = &self->seats.items[event->seat].sum;
    if (event->type == EVENT_BULLET_FIRED) {
        count_shot(self, world, event);
    } else if (event->type == EVENT_BULLET_HIT_TANK) {
        count_hit(self, event);
    }
    sum->wall_hits += event->type == EVENT_TANK_HIT_WALL;
    sum->rams += event->type == EVENT_TANK_HIT_TANK && event->rammed;
}

void stats_count_frame(stats_counter *self, const frame *world) {
    if ((size_t)world->tank_count != self->seats.count) {
        return;
    }
    for (size_t seat = 0; seat < self->seats.count; seat++) {
        seat_stats *own = &self->seats.items[seat];
        if (own->by_round.count < (size_t)world->round) {
            LIST_ADD(&own->by_round, (shooting){0});
            self->bullets.count = 0;
        }
        if (world->tanks[seat].alive) {
            count_position(self, world, seat);
        }
    }
    for (size_t i = 0; i < world->event_count; i++) {
        count_event(self, world, &world->events[i]);
    }
}

static int64_t add_if_known(int64_t one, int64_t other) {
    return one == STATS_UNKNOWN || other == STATS_UNKNOWN ? STATS_UNKNOWN : one + other;
}

void stats_count_skipped_turns(stats_counter *self, const int *skipped_turns) {
    for (size_t seat = 0; seat < self->seats.count; seat++) {
        int64_t *count = &self->seats.items[seat].sum.skipped_turns;
        *count = add_if_known(*count, skipped_turns[seat]);
    }
}

void stats_counter_free(stats_counter *self) {
    for (size_t seat = 0; seat < self->seats.count; seat++) {
        free(self->seats.items[seat].by_round.items);
    }
    free(self->seats.items);
    free(self->bullets.items);
}

static void add_shooting(shooting *sum, shooting more) {
    sum->shots += more.shots;
    sum->hits += more.hits;
}

void stats_add(stats_sum *sum, const stats_sum *more) {
    add_shooting(&sum->fired, more->fired);
    sum->friendly_hits += more->friendly_hits;
    sum->wall_hits += more->wall_hits;
    sum->rams += more->rams;
    sum->skipped_turns = add_if_known(sum->skipped_turns, more->skipped_turns);
    sum->turns += more->turns;
    sum->damage_dealt += more->damage_dealt;
    sum->damage_taken += more->damage_taken;
    sum->firepower += more->firepower;
    sum->distance += more->distance;
    for (int range = 0; range < STATS_RANGES; range++) {
        add_shooting(&sum->by_distance[range], more->by_distance[range]);
    }
}
