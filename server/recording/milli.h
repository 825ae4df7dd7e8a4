/* Thousandths of a unit: the precision of recordings, and of the frames served from them. */
#pragma once

#include <math.h>
#include <stdint.h>

typedef int64_t milli;

#define MILLI_TURN INT64_C(360000)

/* Far beyond any battlefield, yet sums and products of a few such values cannot overflow. */
#define MILLI_LIMIT INT64_C(1000000000000)

/* The nearest thousandth. Values past the limit stop at it, and NaN becomes 0. */
static inline milli milli_of(double value) {
    double scaled = value * 1000;
    if (fabs(scaled) < (double)MILLI_LIMIT) {
        return (milli)(scaled + copysign(0.5, scaled));
    }
    return scaled > 0 ? MILLI_LIMIT : -MILLI_LIMIT * (scaled < 0);
}

/* The same direction, from 0 up to but not including a full turn. */
static inline milli milli_wrap(milli angle) {
    angle %= MILLI_TURN;
    return angle < 0 ? angle + MILLI_TURN : angle;
}

static inline milli milli_of_direction(double degrees) {
    return milli_wrap(milli_of(degrees));
}

/* Stays below zero if it was: under Tank Royale's rules that tells dead from disabled. */
static inline milli milli_of_energy(double energy) {
    milli rounded = milli_of(energy);
    return rounded == 0 && energy < 0 ? -1 : rounded;
}

static inline double milli_value(milli amount) {
    return (double)amount / 1000;
}
