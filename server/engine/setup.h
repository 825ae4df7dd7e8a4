/* What an engine needs to know before the first round. */
#pragma once

#include "engine/frame.h"

typedef struct {
    int width, height;
    double gun_cooling;
    int inactivity_turns;
    int sentry_border; /* classic rules only */
} battlefield_rules;

/* In a frame's coordinates. Each value that is NaN is left to chance. */
typedef struct {
    double x, y, direction;
} start_position;

/* What a robot's class says about the rules it plays by. */
typedef struct {
    bool advanced, droid, sentry;
} robot_traits;

typedef struct {
    int side;           /* the entrant; sides count from 0, and a side's seats are adjacent */
    bool in_team;       /* a team, even a team of one; its first seat is the leader */
    bool gives_intents; /* it is no classic robot, and needs no bridge */
    robot_traits traits;
    start_position start;
} tank_setup;

typedef struct {
    battlefield_rules battlefield;
    int rounds;
    uint64_t seed;
    int seat_count;
    int start_count; /* the first seats, which were given a start; classic draws those only once */
    tank_setup tanks[MAX_SEATS];
} game_setup;
