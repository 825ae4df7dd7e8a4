/* A testbed's intervals hold the true score as often as they say, also when it stops early. */
#include "support/unit.h"

#include "base/rng.h"
#include "rating/testbed.h"

enum { OPPONENTS = 6, RUNS = 2000 };

static const double WEIGHTS[OPPONENTS] = {0.25, 0.25, 0.125, 0.125, 0.125, 0.125};
static const double DEVIATIONS[OPPONENTS] = {8, 0.5, 3, 3, 1, 5};
static const double SECONDS[OPPONENTS] = {1, 1, 30, 1, 2, 2};

static void play(stratum *strata, size_t opponent, rng *chance) {
    double normal = sqrt(-2 * log(1 - rng_fraction(chance))) * cos(2 * M_PI * rng_fraction(chance));
    strata[opponent].begun++;
    stratum_add(&strata[opponent], 50 + DEVIATIONS[opponent] * normal, SECONDS[opponent]);
}

TEST(intervals_hold_the_truth) {
    int held_at_first = 0;
    int held_at_end = 0;
    int played[OPPONENTS] = {0};
    for (rng seed = 0; seed < RUNS; seed++) {
        rng chance = seed;
        stratum strata[OPPONENTS] = {0};
        for (size_t i = 0; i < (size_t)3 * OPPONENTS; i++) {
            play(strata, i % OPPONENTS, &chance);
        }
        testbed_score first = testbed_weigh(strata, WEIGHTS, OPPONENTS);
        for (size_t i = 0; i < OPPONENTS; i++) {
            strata[i].is_adaptive = true;
        }
        while (!testbed_is_precise(strata, WEIGHTS, OPPONENTS, 1)) {
            play(strata, testbed_choose(strata, WEIGHTS, OPPONENTS, 1000), &chance);
        }
        testbed_score last = testbed_weigh(strata, WEIGHTS, OPPONENTS);
        assert_true(last.radius <= 1);
        held_at_first += fabs(first.value - 50) <= first.radius;
        held_at_end += fabs(last.value - 50) <= last.radius;
        for (size_t i = 0; i < OPPONENTS; i++) {
            played[i] += strata[i].count;
        }
    }
    assert_in_range(held_at_first, RUNS * 93 / 100, RUNS * 98 / 100);
    assert_in_range(held_at_end, RUNS * 93 / 100, RUNS * 98 / 100);
    assert_true(played[0] > played[1] && played[3] > 2 * played[2]);
}

TEST(students_points_are_the_tables) {
    const double table[][2] = {{1, 12.706}, {3, 3.182}, {4, 2.776}, {10, 2.228}, {60, 2.000}};
    for (size_t i = 0; i < sizeof table / sizeof *table; i++) {
        assert_true(fabs(student_95(table[i][0]) / table[i][1] - 1) < 0.005);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intervals_hold_the_truth),
        cmocka_unit_test(students_points_are_the_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
