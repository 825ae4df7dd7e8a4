/*
 * The language of classic robots: orders out; status and events in. The classic engine speaks it
 * directly, and the bridge translates it for Tank Royale. Angles are classic's: radians, 0 north,
 * clockwise.
 */
#pragma once

#include "base/buffer.h"
#include "base/memory.h"
#include "engine/frame.h"

#define ROBOT_MAX_SPEED 8.0
#define ROBOT_MAX_TURN_RAD (10 * 0.017453292519943295)

/* What is left of a robot's movement orders. Any may be infinite, and a turn may be NaN. */
typedef struct {
    double distance, body_turn, gun_turn, radar_turn;
} robot_remainders;

typedef struct {
    bool requested;
    double power;   /* not NaN, but not yet clamped */
    int bullet_id;  /* chosen by the robot's peer, and quoted back in events */
    bool assisted;  /* the peer's half of the fire-assist test has passed... */
    double heading; /* ...and this is where it would aim */
} robot_shot;

typedef struct {
    seat_set recipients; /* unchecked: may name seats outside the team */
    bytes content;
} robot_message;

typedef struct {
    robot_remainders remaining;
    double max_speed, max_turn_rad; /* from 0 to the limits above */
    bool adjust_gun_for_body, adjust_radar_for_gun, adjust_radar_for_body;
    bool scan;
    robot_shot shot;
    color colors[PART_COUNT];
    size_t message_count;
    const robot_message *messages; /* borrowed until the next turn has been played */
} robot_orders;

typedef enum {
    ROBOT_PLAYING,
    ROBOT_DEAD,          /* this is its last turn of the round, as with the two below */
    ROBOT_HALTED_WINNER, /* the round is over */
    ROBOT_HALTED,
} robot_fate;

typedef struct {
    int time;
    robot_fate fate;
    int others, sentries;
    double energy, x, y, heading, gun_heading, radar_heading, velocity, gun_heat;
    robot_remainders remaining;
} robot_status;

enum { NO_SEAT = -1 };

typedef struct {
    int id;
    int owner, victim; /* seats; the victim may be NO_SEAT */
    bool active;
    double x, y, heading, power;
} robot_bullet;

/*
 * The comments name the fields that each type uses. Where an event points at another tank it gives
 * the offset (dx, dy), and the peer works out bearing and distance with Java's own mathematics.
 * peerhost's EventReader lists these in the same order.
 */
typedef enum {
    ROBOT_SCANNED,           /* other, energy, dx, dy, own_heading, heading, velocity */
    ROBOT_HIT_WALL,          /* bearing */
    ROBOT_HIT_ROBOT,         /* other, energy, dx, dy, own_heading, at_fault */
    ROBOT_WAS_RAMMED,        /* other, energy, own_heading; dx, dy as the rammer saw them */
    ROBOT_HIT_BY_BULLET,     /* bullet, bearing */
    ROBOT_BULLET_HIT,        /* bullet, other, energy */
    ROBOT_BULLET_HIT_BULLET, /* bullet, other_bullet */
    ROBOT_BULLET_MISSED,     /* bullet */
    ROBOT_OTHER_DIED,        /* other */
    /* From here on they are critical: skipping turns does not lose them. */
    ROBOT_DIED,
    ROBOT_WON,
    ROBOT_ROUND_ENDED,  /* turn, total_turns */
    ROBOT_SKIPPED_TURN, /* turn */
} robot_event_type;

typedef struct {
    robot_event_type type;
    int other; /* a seat */
    int turn, total_turns;
    bool at_fault;
    double energy, dx, dy, own_heading, heading, velocity, bearing;
    robot_bullet bullet, other_bullet;
} robot_event;

static inline bool robot_event_is_critical(const robot_event *event) {
    return event->type >= ROBOT_DIED;
}

typedef struct {
    int sender;
    size_t offset, size; /* in the inbox's message_bytes */
} robot_letter;

/* What a robot has yet to be told. It piles up while the robot skips turns. */
typedef struct {
    robot_status status;
    LIST(robot_event) events;
    LIST(robot_bullet) bullets; /* news of its own bullets; a later entry for an id wins */
    LIST(robot_letter) letters;
    buffer message_bytes;
} robot_inbox;

/* The orders in force when a round starts. */
robot_orders robot_idle_orders(void);

/* Delivers those of a sender's messages that are addressed to this seat. */
void robot_inbox_add_messages(robot_inbox *inbox, int seat, int sender, const robot_orders *orders);

/* Forgets all but the status, and keeps the memory for the next turn. */
void robot_inbox_clear(robot_inbox *inbox);
void robot_inbox_free(robot_inbox *inbox);
