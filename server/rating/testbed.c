#include "rating/testbed.h"

#include <math.h>

/* How many matches' worth of the pooled variance goes into each opponent's cautious one. */
#define POOLED_WEIGHT 2.0

void stratum_add(stratum *self, double score, double seconds) {
    double step = score - self->mean;
    self->count++;
    self->mean += step / self->count;
    self->scatter += step * (score - self->mean);
    self->seconds += seconds;
}

/* The series is Abramowitz and Stegun's 26.7.5. Below it, the freedom is rounded down. */
double student_95(double freedom) {
    static const double FEWEST[] = {12.706, 12.706, 4.303, 3.182};
    const double z = 1.959964;
    const double rounding = 1e-9;
    if (freedom + rounding < 4) {
        return FEWEST[(int)(freedom + rounding)];
    }
    double first = (pow(z, 3) + z) / 4;
    double second = (5 * pow(z, 5) + 16 * pow(z, 3) + 3 * z) / 96;
    double third = (3 * pow(z, 7) + 19 * pow(z, 5) + 17 * pow(z, 3) - 15 * z) / 384;
    return z + (first + (second + third / freedom) / freedom) / freedom;
}

/*
 * The degrees of freedom are Welch and Satterthwaite's. A run that stops at a precision tends to
 * stop when its variances are low by chance, so it divides each by n - 1 where a fixed run has n.
 */
testbed_score testbed_weigh(const stratum *strata, const double *weights, size_t count) {
    double value = 0;
    double variance = 0;
    double doubt = 0;
    for (size_t i = 0; i < count; i++) {
        double n = strata[i].count;
        if (weights[i] > 0) {
            double divisor = (n - 1) * (strata[i].is_adaptive ? n - 1 : n);
            double part = n < 2 ? NAN : pow(weights[i], 2) * strata[i].scatter / divisor;
            value += n == 0 ? NAN : weights[i] * strata[i].mean;
            variance += part;
            doubt += n < 2 ? NAN : part * part / (n - 1);
        }
    }
    double factor = doubt > 0 ? student_95(variance * variance / doubt) : 1;
    return (testbed_score){value, factor * sqrt(variance)};
}

static double pooled_variance(const stratum *strata, size_t count) {
    double scatter = 0;
    double freedom = 0;
    for (size_t i = 0; i < count; i++) {
        scatter += strata[i].scatter;
        freedom += fmax(0, strata[i].count - 1);
    }
    return scatter / fmax(1, freedom);
}

static double cautious_variance(const stratum *own, double pooled) {
    return (own->scatter + POOLED_WEIGHT * pooled) / (fmax(0, own->count - 1) + POOLED_WEIGHT);
}

bool testbed_is_precise(const stratum *strata, const double *weights, size_t count,
                        double precision) {
    double pooled = pooled_variance(strata, count);
    double variance = 0;
    for (size_t i = 0; i < count; i++) {
        variance +=
            pow(weights[i], 2) * cautious_variance(&strata[i], pooled) / fmax(1, strata[i].count);
    }
    return testbed_weigh(strata, weights, count).radius <= precision &&
           student_95(INFINITY) * sqrt(variance) <= precision;
}

size_t testbed_choose(const stratum *strata, const double *weights, size_t count,
                      int most_matches) {
    double pooled = pooled_variance(strata, count);
    size_t best = count;
    double best_rate = -1;
    for (size_t i = 0; i < count; i++) {
        const stratum *own = &strata[i];
        double n = fmax(1, own->begun);
        double gain = pow(weights[i], 2) * cautious_variance(own, pooled) / (n * (n + 1));
        double rate = own->seconds > 0 ? gain * own->count / own->seconds : 0;
        if (own->begun < most_matches && rate > best_rate) {
            best = i;
            best_rate = rate;
        }
    }
    return best;
}
