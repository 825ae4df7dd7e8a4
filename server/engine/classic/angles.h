/* Classic Robocode's angles: radians, 0 north, clockwise. The order of operations is part of the
 * rules, because it decides the last digit. */
#pragma once

#include <math.h>
#include <stdbool.h>

#define FULL_TURN_RAD (2 * M_PI)

static inline double classic_radians(double degrees) {
    return degrees * 0.017453292519943295;
}

static inline double classic_degrees(double radians) {
    return radians * 57.29577951308232;
}

/* Into [0, 2 pi). */
static inline double classic_absolute(double angle) {
    angle = fmod(angle, FULL_TURN_RAD);
    return angle >= 0 ? angle : angle + FULL_TURN_RAD;
}

/* Into [-pi, pi). */
static inline double classic_relative(double angle) {
    angle = fmod(angle, FULL_TURN_RAD);
    if (angle >= M_PI) {
        return angle - FULL_TURN_RAD;
    }
    return angle < -M_PI ? angle + FULL_TURN_RAD : angle;
}

static inline bool classic_is_near(double a, double b) {
    return fabs(a - b) < 1e-5;
}

/* Into [0, 2 pi), and onto a compass point if one is near. */
static inline double classic_snap(double angle) {
    angle = classic_absolute(angle);
    for (int quarter = 0; quarter <= 4; quarter++) {
        if (classic_is_near(angle, quarter * M_PI / 2)) {
            return quarter % 4 * M_PI / 2;
        }
    }
    return angle;
}

/* To and from a frame's directions: degrees, 0 east, counter-clockwise. */
static inline double direction_of_heading(double heading) {
    double direction = fmod(90 - classic_degrees(heading), 360);
    return direction >= 0 ? direction : fmod(direction + 360, 360);
}

static inline double heading_of_direction(double direction) {
    double degrees = fmod(90 - direction, 360);
    return classic_radians(degrees >= 0 ? degrees : fmod(degrees + 360, 360));
}
