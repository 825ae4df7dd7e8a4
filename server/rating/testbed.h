/*
 * A bot's scores against a fixed set of opponents: weighted means of them with 95% intervals, and
 * whom to play next to narrow one. Each opponent is a stratum (Cochran, Sampling Techniques, 1977).
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int begun, count; /* matches; and those that have a score */
    double mean, scatter;
    double seconds;   /* that those took */
    bool is_adaptive; /* the scores so far decide how many more are played */
} stratum;

void stratum_add(stratum *self, double score, double seconds);

typedef struct {
    double value;
    double radius; /* half the interval's width; NaN unless each opponent has two scores */
} testbed_score;

/* The weights add up to 1. An opponent whose weight is 0 is left out. */
testbed_score testbed_weigh(const stratum *strata, const double *weights, size_t count);

/* It is not taken in by a few scores that agree by chance. */
bool testbed_is_precise(const stratum *strata, const double *weights, size_t count,
                        double precision);

/* The opponent whose next match narrows the interval most for its time; `count` if none is left. */
size_t testbed_choose(const stratum *strata, const double *weights, size_t count, int most_matches);

/* The two-sided 95% point of Student's distribution, to within half a percent. */
double student_95(double freedom);
