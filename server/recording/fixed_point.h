/* Geometry in integers, so that a recording's predictions are the same on every machine. */
#pragma once

#include "recording/milli.h"

#define FIXED_ONE (INT64_C(1) << 20)

/* A vector of length FIXED_ONE. */
typedef struct {
    int64_t x, y;
} fixed_unit;

/* The nearest integer, with halves away from zero. The divisor is positive. */
static inline int64_t fixed_divide(int64_t dividend, int64_t divisor) {
    return (dividend + (dividend < 0 ? -divisor : divisor) / 2) / divisor;
}

/* A length of up to eight times MILLI_LIMIT, times one component of a unit vector. */
static inline milli fixed_scale(milli length, int64_t component) {
    return fixed_divide(length * component, FIXED_ONE);
}

/* Taylor's series to the eleventh power, worked in 30 binary places. */
static inline int64_t fixed_sine(milli direction) {
    const uint64_t one = UINT64_C(1) << 30;
    const uint64_t pi = UINT64_C(3373259426);
    const uint64_t half_turn = MILLI_TURN / 2;
    uint64_t angle = (uint64_t)direction % half_turn;
    uint64_t x = (angle > half_turn / 2 ? half_turn - angle : angle) * pi / half_turn;
    uint64_t square = x * x / one;
    uint64_t sum = one - square / 110;
    sum = one - sum * square / (72 * one);
    sum = one - sum * square / (42 * one);
    sum = one - sum * square / (20 * one);
    sum = one - sum * square / (6 * one);
    int64_t sine = fixed_divide((int64_t)(sum * x / one), (int64_t)one / FIXED_ONE);
    return (uint64_t)direction / half_turn % 2 == 0 ? sine : -sine;
}

/* The direction is not negative. */
static inline fixed_unit fixed_unit_of(milli direction) {
    return (fixed_unit){fixed_sine(direction + MILLI_TURN / 4), fixed_sine(direction)};
}
