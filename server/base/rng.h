/*
 * Seeded chance: SplitMix64 (Steele, Lea and Flood, 2014), which is sound for seeds such as 1, 2,
 * 3. It is no source of secrets.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef uint64_t rng;

static inline uint64_t rng_bits(rng *state) {
    *state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t bits = *state;
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

/* In [0, 1). */
static inline double rng_fraction(rng *state) {
    return (double)(rng_bits(state) >> 11) * 0x1p-53;
}

static inline size_t rng_below(rng *state, size_t limit) {
    return (size_t)(rng_fraction(state) * (double)limit);
}

/* The start of one of many unrelated streams that follow from one seed. */
static inline rng rng_stream(uint64_t seed, uint64_t number) {
    rng mixer = seed;
    mixer = rng_bits(&mixer) + number;
    return rng_bits(&mixer);
}

static inline void rng_shuffle(rng *state, int64_t *items, size_t count) {
    for (size_t last = count; last > 1; last--) {
        size_t chosen = rng_below(state, last);
        int64_t item = items[chosen];
        items[chosen] = items[last - 1];
        items[last - 1] = item;
    }
}
