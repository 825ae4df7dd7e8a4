/* Plane geometry, with no rules in it. Angles are degrees, 0 east, counter-clockwise. */
#pragma once

#include <math.h>
#include <stdbool.h>

/* A position or an offset. */
typedef struct {
    double x, y;
} point;

typedef struct {
    point from, to;
} segment;

static inline double clamp(double value, double low, double high) {
    if (value < low) {
        return low;
    }
    return value > high ? high : value;
}

/* Into [0, 360). A tiny negative angle rounds up to 360 itself. */
static inline double degrees_absolute(double angle) {
    if (angle >= 0 && angle < 360) {
        return angle;
    }
    angle = fmod(angle, 360);
    return angle < 0 ? angle + 360 : angle;
}

/* Into [-180, 180). */
static inline double degrees_relative(double angle) {
    angle = fmod(angle, 360);
    if (angle >= 180) {
        return angle - 360;
    }
    return angle < -180 ? angle + 360 : angle;
}

static inline point point_unit(double direction) {
    double radians = direction * (M_PI / 180);
    return (point){cos(radians), sin(radians)};
}

/* The direction of an offset, from -180 to 180. */
static inline double point_direction(point offset) {
    return atan2(offset.y, offset.x) * (180 / M_PI);
}

static inline point point_minus(point a, point b) {
    return (point){a.x - b.x, a.y - b.y};
}

/* Where `count` steps from `start` lead. */
static inline point point_along(point start, point step, double count) {
    return (point){start.x + step.x * count, start.y + step.y * count};
}

static inline double point_dot(point a, point b) {
    return a.x * b.x + a.y * b.y;
}

/* Positive if b lies counter-clockwise of a. */
static inline double point_cross(point a, point b) {
    return a.x * b.y - a.y * b.x;
}

/* Whether the points are at most `distance` apart. */
static inline bool point_is_within(point a, point b, double distance) {
    point offset = point_minus(a, b);
    return point_dot(offset, offset) <= distance * distance;
}

/* In both of these, touching counts. */
bool segment_meets_disc(segment line, point centre, double radius);
bool segment_meets_segment(segment a, segment b);
