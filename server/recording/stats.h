/*
 * What each tank did, counted over a match's frames. Figures are first rounded as a recording
 * rounds them, so counting during the match and counting its recording give the same.
 */
#pragma once

#include "base/json.h"
#include "base/memory.h"
#include "engine/frame.h"

enum {
    STATS_RANGE_WIDTH = 100,
    STATS_RANGES = 10, /* the last has no end */
    STATS_MAP_COLUMNS = 20,
    STATS_MAP_ROWS = 15,
    STATS_UNKNOWN = -1,
};

typedef struct {
    int64_t shots, hits;
} shooting;

/* Sums, of one seat or of many. */
typedef struct {
    shooting fired;
    int64_t friendly_hits, wall_hits, rams;
    int64_t skipped_turns;              /* or STATS_UNKNOWN */
    int64_t turns;                      /* in which it and an enemy were both alive */
    double damage_dealt, damage_taken;  /* by bullets */
    double firepower, distance;         /* of its shots; and in those turns */
    shooting by_distance[STATS_RANGES]; /* to the nearest enemy, when it fired */
} stats_sum;

void stats_add(stats_sum *sum, const stats_sum *more);

/* Sets the fields of the public object, and returns it. */
json_t *stats_add_json(json_t *object, const stats_sum *sum);

/* The reverse: the sum of an entrant's seats, from what stats_sums_json() gave. */
stats_sum stats_of_entrant(const json_t *seats, int entrant);

typedef struct {
    int side;
    stats_sum sum;
    LIST(shooting) by_round;
    int map[STATS_MAP_ROWS][STATS_MAP_COLUMNS]; /* turns spent there; row 0 is the lowest */
} seat_stats;

typedef struct {
    int id, range;
} fired_bullet;

/* It begins as all zeros but for the size. */
typedef struct {
    int width, height;
    LIST(seat_stats) seats;
    LIST(fired_bullet) bullets; /* of this round */
} stats_counter;

/* Gives the next seats to one more side. */
void stats_seat_side(stats_counter *self, int seat_count);

/* Takes every frame, in order. This is on the turn loop's hot path. */
void stats_count_frame(stats_counter *self, const frame *world);

/* Frames do not show these. Takes a count for each seat. */
void stats_count_skipped_turns(stats_counter *self, const int *skipped_turns);

/* New lists, with an object for each seat: its sums; or its `by_round` and `map`. */
json_t *stats_sums_json(const stats_counter *self);
json_t *stats_details_json(const stats_counter *self);

/* Joins two such lists into the public one, and releases them. */
json_t *stats_join(json_t *sums, json_t *details);

void stats_counter_free(stats_counter *self);
