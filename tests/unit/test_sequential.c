/* The test behind `tankard compare`, by seeded simulation. It prints what docs/batches.md quotes.
 */
#include "support/unit.h"

#include <stdio.h>

#include "base/rng.h"
#include "rating/sequential.h"

enum { RUNS = 2000, OPPONENTS = 8 };

#define SPREAD 5.0 /* of one pair's difference, in points */

typedef double (*noise_source)(rng *chance, size_t opponent);

static double normal(rng *chance, size_t opponent) {
    (void)opponent;
    return SPREAD * sqrt(-2 * log(1 - rng_fraction(chance))) * cos(2 * M_PI * rng_fraction(chance));
}

/* Each bot now and then has a match that goes badly wrong. */
static double with_disasters(rng *chance, size_t opponent) {
    double disasters = rng_fraction(chance) < 0.03;
    disasters -= rng_fraction(chance) < 0.03;
    return normal(chance, opponent) / 2 + 30 * disasters;
}

/* Equal on average, though each is better against some; and the opponents differ in their spread.
 */
static double uneven(rng *chance, size_t opponent) {
    return (opponent == 0 ? 7 : -1) + normal(chance, opponent) * (double)(opponent + 1) / 5;
}

typedef struct {
    double shares[VERDICT_INCONCLUSIVE + 1]; /* of the runs */
    double pairs;                            /* on average */
} outcome;

static outcome simulate(double difference, noise_source noise) {
    outcome found = {0};
    int64_t order[OPPONENTS] = {0, 1, 2, 3, 4, 5, 6, 7};
    for (uint64_t run = 0; run < RUNS; run++) {
        rng chance = rng_stream(1, run);
        sequential_test test = {.confidence = 0.95, .margin = 1, .fewest = OPPONENTS, .most = 1000};
        do {
            if (test.count % OPPONENTS == 0) {
                rng_shuffle(&chance, order, OPPONENTS);
            }
            sequential_add(&test,
                           difference + noise(&chance, (size_t)order[test.count % OPPONENTS]));
        } while (sequential_verdict(&test) == VERDICT_OPEN);
        found.shares[sequential_verdict(&test)] += 1.0 / RUNS;
        found.pairs += (double)test.count / RUNS;
    }
    printf("difference %+.0f: better %.1f%%, worse %.1f%%, same %.1f%%, after %.1f pairs\n",
           difference, 100 * found.shares[VERDICT_BETTER], 100 * found.shares[VERDICT_WORSE],
           100 * found.shares[VERDICT_SAME], found.pairs);
    return found;
}

TEST(equal_bots_are_called_different_in_at_most_one_run_of_twenty) {
    const noise_source sources[] = {normal, with_disasters, uneven};
    for (size_t i = 0; i < 3; i++) {
        outcome found = simulate(0, sources[i]);
        assert_true(found.shares[VERDICT_BETTER] + found.shares[VERDICT_WORSE] <= 0.05);
    }
}

TEST(a_clear_difference_needs_under_half_the_matches_of_a_fixed_test) {
    /* One that finds a difference the size of the margin four times in five, at the same level. */
    double fixed_pairs = pow((1.96 + 0.8416) * SPREAD, 2);
    outcome better = simulate(+3, normal);
    outcome worse = simulate(-3, normal);
    assert_true(better.shares[VERDICT_BETTER] > 0.99 && better.pairs <= fixed_pairs / 2);
    assert_true(worse.shares[VERDICT_WORSE] > 0.99 && worse.pairs <= fixed_pairs / 2);
    assert_true(simulate(+1, normal).shares[VERDICT_SAME] <= 0.05);
}

TEST(identical_play_is_called_the_same_but_not_at_once) {
    sequential_test test = {.confidence = 0.95, .margin = 1, .fewest = 8, .most = 1000};
    while (sequential_verdict(&test) == VERDICT_OPEN) {
        sequential_add(&test, 0);
    }
    assert_int_equal(sequential_verdict(&test), VERDICT_SAME);
    assert_int_equal(test.count, 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_bots_are_called_different_in_at_most_one_run_of_twenty),
        cmocka_unit_test(a_clear_difference_needs_under_half_the_matches_of_a_fixed_test),
        cmocka_unit_test(identical_play_is_called_the_same_but_not_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
