/* Tank Royale's constants and formulas. Angles are degrees, and rates are per turn. */
#pragma once

#include "engine/geometry.h"

#define ROYALE_TANK_RADIUS 18.0
#define ROYALE_RADAR_RANGE 1200.0

#define ROYALE_START_ENERGY 100.0
#define ROYALE_DROID_START_ENERGY 120.0
#define ROYALE_START_GUN_HEAT 3.0

/* A tank with less energy than this is disabled. It is dead only below zero. */
#define ROYALE_ENABLED_ENERGY 1e-6

#define ROYALE_MAX_SPEED 8.0
#define ROYALE_ACCELERATION 1.0
#define ROYALE_DECELERATION 2.0
#define ROYALE_MAX_TURN_RATE 10.0
#define ROYALE_MAX_GUN_TURN_RATE 20.0
#define ROYALE_MAX_RADAR_TURN_RATE 45.0

#define ROYALE_MIN_POWER 0.1
#define ROYALE_MAX_POWER 3.0

#define ROYALE_COLLISION_DAMAGE 0.6
#define ROYALE_INACTIVITY_DAMAGE 0.1

/*
 * The speed after one turn of asking for `target`. Two quirks: a target of 0 stops the tank at
 * once, and a target of the other sign halves the speed and takes 1 off.
 */
static inline double royale_next_speed(double speed, double target) {
    if (speed == 0) {
        return clamp(target, -ROYALE_ACCELERATION, ROYALE_ACCELERATION);
    }
    if (target == 0) {
        return 0;
    }
    double sign = speed > 0 ? 1 : -1;
    if (target * sign < 0) {
        return speed / ROYALE_DECELERATION - sign * ROYALE_ACCELERATION;
    }
    double gain = clamp((target - speed) * sign, -ROYALE_DECELERATION, ROYALE_ACCELERATION);
    return clamp(speed + gain * sign, -ROYALE_MAX_SPEED, ROYALE_MAX_SPEED);
}

/* How far the body may turn. The speed is this turn's, after accelerating. */
static inline double royale_turn_limit(double speed) {
    return ROYALE_MAX_TURN_RATE - 0.75 * fabs(speed);
}

static inline double royale_wall_damage(double speed) {
    return fmax(0, fabs(speed) / 2 - 1);
}

/* These take a power from ROYALE_MIN_POWER to ROYALE_MAX_POWER. */

static inline double royale_bullet_speed(double power) {
    return 20 - 3 * power;
}

static inline double royale_gun_heat(double power) {
    return 1 + power / 5;
}

static inline double royale_bullet_damage(double power) {
    return 4 * power + 2 * fmax(0, power - 1);
}

static inline double royale_energy_gain(double power) {
    return 3 * power;
}
