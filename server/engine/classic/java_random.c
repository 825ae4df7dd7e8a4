#include "engine/classic/java_random.h"

#include <stdbool.h>

static const uint64_t MULTIPLIER = UINT64_C(0x5DEECE66D);
static const uint64_t INCREMENT = 11;
static const uint32_t DRAW_RANGE = UINT32_C(1) << 31;

java_random java_random_seeded(uint64_t seed) {
    return (java_random){seed ^ MULTIPLIER};
}

/* The state is the low 48 bits; those above never reach them, so they can be left to overflow. */
static uint32_t next_bits(java_random *random, int count) {
    random->state = random->state * MULTIPLIER + INCREMENT;
    return (uint32_t)(random->state << 16 >> (64 - count));
}

double java_random_double(java_random *random) {
    uint64_t high = next_bits(random, 26);
    uint64_t low = next_bits(random, 27);
    return (double)(high << 27 | low) * 0x1p-53;
}

/* Whether a draw is in the incomplete last run of `bound` values. The first test saves a division.
 */
static bool is_biased(uint32_t draw, uint32_t bound) {
    return draw > DRAW_RANGE - bound && draw >= DRAW_RANGE - DRAW_RANGE % bound;
}

static uint32_t unbiased_draw(java_random *random, uint32_t bound) {
    uint32_t draw = next_bits(random, 31);
    while (is_biased(draw, bound)) {
        draw = next_bits(random, 31);
    }
    return draw;
}

int java_random_below(java_random *random, int bound) {
    uint32_t range = (uint32_t)bound;
    uint32_t draw = unbiased_draw(random, range);
    bool is_power_of_two = (range & (range - 1)) == 0;
    return (int)(is_power_of_two ? (uint64_t)draw * range >> 31 : draw % range);
}

void java_random_shuffle(java_random *random, int *items, int count) {
    for (int left = count; left > 1; left--) {
        int chosen = java_random_below(random, left);
        int item = items[chosen];
        items[chosen] = items[left - 1];
        items[left - 1] = item;
    }
}

void java_random_skip_shuffle(java_random *random, int count) {
    for (int left = count; left > 1; left--) {
        unbiased_draw(random, (uint32_t)left);
    }
}
