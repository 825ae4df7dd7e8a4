/* How a classic robot's orders become one turn's rotation and speed. The bridge shares this. */
#pragma once

#include "engine/robot.h"

/* Each part's own turn, on top of the turns of the parts that carry it. */
typedef struct {
    double body, gun, radar;
} motion_turns;

/* How far the body may turn at this speed. */
double motion_body_turn_limit(const robot_orders *orders, double velocity);

/* Takes one turn's rotation out of the remainders. */
motion_turns motion_turn(robot_orders *orders, double body_limit);

/* The speed that covers the remaining distance soonest and still stops on it. */
double motion_next_velocity(const robot_orders *orders, double velocity);

/*
 * Takes a step at `velocity` out of the remaining distance. A robot that cannot stop in time halts
 * past its target and does not come back; `overshooting` is its memory of that.
 */
void motion_advance(robot_orders *orders, double velocity, bool *overshooting);
