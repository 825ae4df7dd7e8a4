#include "rating/sequential.h"

#include <math.h>
#include <stddef.h>

/* The prior's precision for the effect, in standard deviations. This is tightest near 30 looks. */
#define PRECISION 4.0

/* Differences that are all zero give an interval of no width, though the next may be large. */
enum { FEWEST_FOR_SAME = 30 };

void sequential_add(sequential_test *test, double difference) {
    double step = difference - test->mean;
    test->count++;
    test->mean += step / (double)test->count;
    test->scatter += step * (difference - test->mean);
}

/*
 * The anytime-valid t-test. For n normal observations whose distances from the true mean have the
 * sum S and the sum of squares V, and with m = n + c for the precision c,
 *
 *     sqrt(c / m) * (m V / (m V - S^2))^(n / 2)
 *
 * is a martingale of mean 1, whatever their variance. By Ville's inequality it ever passes 1 /
 * alpha with a chance of at most alpha. The interval is all the means for which it has not.
 */
double sequential_radius(const sequential_test *test) {
    if (test->count < 2) {
        return INFINITY;
    }
    double n = (double)test->count;
    double m = n + PRECISION;
    double alpha = 1 - test->confidence;
    double bound = pow(alpha * alpha * PRECISION / m, 1 / n);
    double room = m * bound - PRECISION;
    return room > 0 ? sqrt(test->scatter / n * m * (1 - bound) / room) : INFINITY;
}

verdict sequential_verdict(const sequential_test *test) {
    double radius = test->count < test->fewest ? INFINITY : sequential_radius(test);
    if (fabs(test->mean) + radius < test->margin) {
        if (test->count >= FEWEST_FOR_SAME) {
            return VERDICT_SAME;
        }
    } else if (fabs(test->mean) > radius) {
        return test->mean > 0 ? VERDICT_BETTER : VERDICT_WORSE;
    }
    return test->count >= test->most ? VERDICT_INCONCLUSIVE : VERDICT_OPEN;
}

const char *verdict_name(verdict found) {
    static const char *const NAMES[] = {NULL, "better", "worse", "same", "inconclusive"};
    return NAMES[found];
}
