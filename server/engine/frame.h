/*
 * The world after one turn, as both rule sets publish it. Coordinates are Tank Royale's: origin
 * bottom left; angles in degrees, 0 east, counter-clockwise.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Small enough for a set of seats to be one word. */
enum { MAX_SEATS = 64 };
typedef uint64_t seat_set;

static inline seat_set seat_bit(int seat) {
    return UINT64_C(1) << seat;
}

/* COLOR_UNSET, or COLOR_SET | 0xRRGGBB. */
typedef uint32_t color;
#define COLOR_UNSET UINT32_C(0)
#define COLOR_SET UINT32_C(0xFF000000)

typedef enum {
    PART_BODY,
    PART_TURRET,
    PART_RADAR,
    PART_BULLET,
    PART_SCAN,
    PART_TRACKS,
    PART_GUN,
    PART_COUNT
} tank_part;

typedef struct {
    double x, y;
    double direction, gun_direction, radar_direction;
    double speed, energy, gun_heat;
    double turn_rate, gun_turn_rate, radar_turn_rate; /* each part's own turn, this turn */
    double radar_sweep; /* signed; the sweep ends at radar_direction */
    color colors[PART_COUNT];
    bool alive; /* false from the turn it dies; the other fields then keep their last values */
} tank_state;

typedef struct {
    int id;    /* counts from 1 in each round, in firing order */
    int owner; /* a seat */
    double power;
    double x, y;
    double direction;
    color color;
} bullet_state;

/* The comments name the fields that each type uses; the others are zero. Recordings keep these
 * values, so new types go at the end. */
typedef enum {
    EVENT_BULLET_FIRED,      /* seat (owner), bullet */
    EVENT_BULLET_HIT_TANK,   /* seat (owner), bullet, other (victim), damage, energy (victim's) */
    EVENT_BULLET_HIT_BULLET, /* seat (owner), bullet, other_bullet; one event for the pair */
    EVENT_BULLET_HIT_WALL,   /* seat (owner), bullet */
    EVENT_TANK_HIT_WALL,     /* seat */
    EVENT_TANK_HIT_TANK,     /* seat, rammed (seat was ramming), other and its energy, x, y */
    EVENT_SCANNED,           /* seat (scanner), other and its energy, x, y, direction, speed */
    EVENT_TANK_DIED,         /* seat */
    EVENT_ROUND_WON,         /* seat */
    EVENT_TYPE_COUNT
} event_type;

typedef struct {
    event_type type;
    int seat, other;
    bool rammed;
    double damage, energy, x, y, direction, speed;
    bullet_state bullet, other_bullet;
} frame_event;

/* A view: the arrays belong to whoever made the frame, and last until it makes the next. */
typedef struct {
    int round, turn; /* from 1; turn 0 is the starting line-up, which is not recorded */
    int tank_count;
    const tank_state *tanks; /* by seat */
    size_t bullet_count;
    const bullet_state *bullets; /* those still flying, by id */
    size_t event_count;
    const frame_event *events;
} frame;

static inline bool frame_tells_of_death(const frame *world, int seat) {
    for (size_t i = 0; i < world->event_count; i++) {
        if (world->events[i].type == EVENT_TANK_DIED && world->events[i].seat == seat) {
            return true;
        }
    }
    return false;
}
