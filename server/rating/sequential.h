/*
 * A test of a mean that may be looked at after every observation. Its interval is a confidence
 * sequence: with the stated confidence it holds the true mean at every look at once.
 */
#pragma once

#include <stdint.h>

typedef enum {
    VERDICT_OPEN,
    VERDICT_BETTER,
    VERDICT_WORSE,
    VERDICT_SAME, /* whatever difference there is lies within the margin */
    VERDICT_INCONCLUSIVE,
} verdict;

typedef struct {
    double confidence; /* such as 0.95 */
    double margin;
    int64_t fewest, most; /* observations */

    int64_t count;
    double mean, scatter;
} sequential_test;

void sequential_add(sequential_test *test, double difference);

/* Half the interval's width; infinite while there are too few observations to bound it. */
double sequential_radius(const sequential_test *test);

verdict sequential_verdict(const sequential_test *test);

/* NULL for VERDICT_OPEN. */
const char *verdict_name(verdict found);
