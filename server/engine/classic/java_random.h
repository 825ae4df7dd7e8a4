/*
 * The generator that java.util.Random specifies, and Collections.shuffle on top of it. Classic
 * Robocode draws every start position and every processing order from one such stream.
 */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} java_random;

java_random java_random_seeded(uint64_t seed);

/* In [0, 1). */
double java_random_double(java_random *random);

/* In [0, bound). */
int java_random_below(java_random *random, int bound);

void java_random_shuffle(java_random *random, int *items, int count);

/* Advances the stream as a shuffle would, for when the order cannot matter. */
void java_random_skip_shuffle(java_random *random, int count);
