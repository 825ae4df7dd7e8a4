#include "engine/classic/motion.h"

#include "engine/classic/angles.h"

static const double ACCELERATION = 1;
static const double BRAKING = 2;

double motion_body_turn_limit(const robot_orders *orders, double velocity) {
    double share = 0.4 + 0.6 * (1 - fabs(velocity) / ROBOT_MAX_SPEED);
    return fmin(orders->max_turn_rad, share * ROBOT_MAX_TURN_RAD);
}

/* A part told to turn by NaN stands still, deaf to the adjust flags, until its next order. */
static double take_turn(double *remaining, double limit) {
    if (isnan(*remaining)) {
        return 0;
    }
    double turn = fmax(-limit, fmin(*remaining, limit));
    *remaining -= turn;
    return turn;
}

motion_turns motion_turn(robot_orders *orders, double body_limit) {
    robot_remainders *remaining = &orders->remaining;
    motion_turns turns;
    turns.body = take_turn(&remaining->body_turn, body_limit);
    if (orders->adjust_gun_for_body) {
        remaining->gun_turn -= turns.body;
    }
    if (orders->adjust_radar_for_body) {
        remaining->radar_turn -= turns.body;
    }
    turns.gun = take_turn(&remaining->gun_turn, classic_radians(20));
    if (orders->adjust_radar_for_gun) {
        remaining->radar_turn -= turns.gun;
    }
    turns.radar = take_turn(&remaining->radar_turn, classic_radians(45));
    return turns;
}

/* The highest speed from which full braking ends exactly `distance` further on. */
static double speed_to_stop_in(double distance) {
    double turns = fmax(1, ceil((sqrt(4 * distance + 1) - 1) / 2));
    if (isinf(turns)) {
        return ROBOT_MAX_SPEED;
    }
    return (turns - 1) * BRAKING + (distance - turns * (turns - 1)) / turns;
}

static double next_forward_velocity(double velocity, double distance, double max_speed) {
    double goal = fmin(speed_to_stop_in(distance), max_speed);
    if (velocity >= 0) {
        return fmax(velocity - BRAKING, fmin(goal, velocity + ACCELERATION));
    }
    /* Reversing: part of the turn is spent braking, and the rest accelerating. */
    double braking_time = -velocity / BRAKING;
    double gain = fmin(1, braking_time) * BRAKING + fmax(0, 1 - braking_time) * ACCELERATION;
    return fmax(velocity - ACCELERATION, fmin(goal, velocity + gain));
}

double motion_next_velocity(const robot_orders *orders, double velocity) {
    double distance = orders->remaining.distance;
    if (distance < 0) {
        return -next_forward_velocity(-velocity, -distance, orders->max_speed);
    }
    return next_forward_velocity(velocity, distance, orders->max_speed);
}

static double braking_distance(double velocity) {
    double distance = 0;
    double speed = fabs(velocity);
    while (speed > BRAKING) {
        speed -= BRAKING;
        distance += speed;
    }
    return distance;
}

void motion_advance(robot_orders *orders, double velocity, bool *overshooting) {
    double distance = orders->remaining.distance;
    if (*overshooting && classic_is_near(velocity, 0)) {
        *overshooting = false;
        distance = 0;
    }
    if (distance * velocity >= 0) {
        *overshooting = braking_distance(velocity) > fabs(distance);
    }
    orders->remaining.distance = distance - velocity;
}
