/*
 * Format 1's columns, and what it remembers in order to predict each value from earlier ones.
 *
 * Stored recordings depend on the order of these columns and on every prediction in model_*.c, so
 * none of that may change: a better idea is a new format, beside this one. The predictions borrow
 * from the rules only to be right often. Any frame at all comes back as it went in.
 */
#pragma once

#include "base/memory.h"
#include "engine/frame.h"
#include "recording/columns.h"
#include "recording/fixed_point.h"

/* The most bullets, and the most events, in one frame. */
enum { MODEL_MAX_ITEMS = 65535 };

/* Each _CHOICE belongs to the column before it; see columns_code_among(). */
enum {
    TANK_ALIVE,
    TANK_SPEED,
    TANK_SPEED_CHOICE,
    TANK_TURN_RATE,
    TANK_TURN_RATE_CHOICE,
    TANK_GUN_TURN_RATE,
    TANK_GUN_TURN_RATE_CHOICE,
    TANK_RADAR_TURN_RATE,
    TANK_RADAR_TURN_RATE_CHOICE,
    TANK_DIRECTION,
    TANK_DIRECTION_CHOICE,
    TANK_GUN_DIRECTION,
    TANK_GUN_DIRECTION_CHOICE,
    TANK_RADAR_SWEEP,
    TANK_RADAR_SWEEP_CHOICE,
    TANK_RADAR_DIRECTION,
    TANK_RADAR_DIRECTION_CHOICE,
    TANK_X,
    TANK_X_CHOICE,
    TANK_Y,
    TANK_Y_CHOICE,
    TANK_ENERGY,
    TANK_GUN_HEAT,
    TANK_COLORS,
    TANK_COLUMN_COUNT
};

/* A bullet's columns, counted from COLUMN_FIRED, COLUMN_SPENT or COLUMN_FLYING. */
enum {
    BULLET_PLACE, /* among the known bullets */
    BULLET_ID,
    BULLET_OWNER,
    BULLET_POWER,
    BULLET_DIRECTION,
    BULLET_COLOR,
    BULLET_X,
    BULLET_Y,
    BULLET_COLUMN_COUNT
};

enum {
    COLUMN_ROUND,
    COLUMN_TURN,
    COLUMN_EVENT_COUNT,
    COLUMN_EVENT_TYPE,
    COLUMN_EVENT_SEAT,
    COLUMN_EVENT_OTHER,
    COLUMN_EVENT_RAMMED,
    COLUMN_EVENT_DAMAGE,
    COLUMN_EVENT_ENERGY,
    COLUMN_EVENT_X,
    COLUMN_EVENT_Y,
    COLUMN_EVENT_DIRECTION,
    COLUMN_EVENT_SPEED,
    COLUMN_BULLET_COUNT,
    COLUMN_FIRED,
    COLUMN_SPENT = COLUMN_FIRED + BULLET_COLUMN_COUNT,
    COLUMN_FLYING = COLUMN_SPENT + BULLET_COLUMN_COUNT,
    COLUMN_TANKS = COLUMN_FLYING + BULLET_COLUMN_COUNT, /* then each seat's columns in turn */
};

typedef struct {
    bool alive;
    milli x, y, direction, gun_direction, radar_direction;
    milli speed, energy, gun_heat;
    milli turn_rate, gun_turn_rate, radar_turn_rate, radar_sweep;
    color colors[PART_COUNT];
} milli_tank;

typedef struct {
    milli_tank now, before;
    fixed_unit heading; /* of now.direction */
    milli gun_cooling;  /* as last seen */
} tank_history;

typedef struct {
    int id, owner;
    milli power, x, y, direction;
    color color;
} milli_bullet;

typedef struct {
    milli_bullet last;      /* as the last frame, or the event that fired it, had it */
    milli first_x, first_y; /* where it was first seen... */
    int64_t age;            /* ...and how many turns before `last` that was */
    bool spent;             /* an event of this turn has ended it */
} flight;

typedef LIST(flight) flight_list;

/* All zeros, with a table and a tank count, is ready for a round's first frame. */
typedef struct {
    column_table *table;
    int round, turn;
    int tank_count;
    tank_history tanks[MAX_SEATS];
    size_t event_count; /* in the last frame */
    int last_seat;      /* of the latest event */
    int last_id;        /* of the latest bullet fired */
    flight_list known;  /* the last frame's bullets, and those fired since */
    flight_list flying; /* this frame's bullets so far */
    size_t next_known;  /* where the next of those is expected */
} replay_model;

/*
 * A frame is coded in this order: its number, each tank, its count of events, each event, its count
 * of bullets, each bullet. Like columns_code(), each of these takes the original when writing, and
 * ignores it when reading. Those with a `decoded` then fill it in.
 */
void model_code_turn(replay_model *model, int round, int turn);
void model_code_tank(replay_model *model, int seat, const tank_state *original,
                     tank_state *decoded);
size_t model_code_event_count(replay_model *model, size_t count);
void model_code_event(replay_model *model, const frame_event *original, frame_event *decoded);
size_t model_code_bullet_count(replay_model *model, size_t count);
void model_code_bullet(replay_model *model, const bullet_state *original, bullet_state *decoded);

/* The bullets within events, for model_events.c. Each returns the power. */
milli model_code_fired(replay_model *model, int seat, const bullet_state *original,
                       bullet_state *decoded);
milli model_code_spent(replay_model *model, int seat, const bullet_state *original,
                       bullet_state *decoded);

/* The turn from one direction to another, the short way round. */
static inline milli model_turn_between(milli from, milli to) {
    return milli_wrap(to - from + MILLI_TURN / 2) - MILLI_TURN / 2;
}

static inline milli model_code_direction(column_table *table, size_t index, milli predicted,
                                         milli direction) {
    milli turn = columns_code(table, index, 0, model_turn_between(predicted, direction));
    return milli_wrap(predicted + turn);
}

static inline color model_code_color(column_table *table, size_t index, color predicted,
                                     color shade) {
    return (color)columns_code_below(table, index, predicted, shade, INT64_C(1) << 32);
}
