/* Includes cmocka with the headers it needs first, and adds what every unit test wants. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

/* cmocka's own comparison goes through float. */
#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        double actual_value = (actual);                                                            \
        double expected_value = (expected);                                                        \
        if (!(fabs(actual_value - expected_value) <= (tolerance))) {                               \
            fail_msg("%s is %.17g, not %.17g", #actual, actual_value, expected_value);             \
        }                                                                                          \
    } while (0)

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (strstr(text, part) == NULL) {                                                          \
            fail_msg("\"%s\" does not contain \"%s\"", text, part);                                \
        }                                                                                          \
    } while (0)

/* A seeded stream for property tests (Knuth's MMIX generator): the next number in [low, high). */
static inline double unit_random(uint64_t *stream, double low, double high) {
    *stream = *stream * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return low + (high - low) * (double)(*stream >> 11) * 0x1p-53;
}
