#include "support/unit.h"

#include "hosts/yield_policy.h"

enum { TURNS = 100000, YIELDING_US = 25, SLEEPING_US = 40 };

/* While the stranger is there, a turn that yields loses a time slice to it. */
static double mean_turn_us(int64_t stranger_leaves_us) {
    enum { SLICE_US = 3000 };
    yield_policy keeper = {0};
    int64_t now_us = 0;
    for (int turn = 0; turn < TURNS; turn++) {
        int yielding_us = YIELDING_US + (now_us < stranger_leaves_us ? SLICE_US : 0);
        now_us += yield_policy_allows(&keeper, 1000 * now_us) ? yielding_us : SLEEPING_US;
    }
    return (double)now_us / TURNS;
}

static void a_match_that_has_its_core_always_yields(void **state) {
    (void)state;
    assert_true(mean_turn_us(0) == YIELDING_US);
}

static void a_busy_stranger_costs_little_more_than_sleeping(void **state) {
    (void)state;
    assert_true(mean_turn_us(INT64_MAX) < 1.1 * SLEEPING_US);
}

static void yielding_resumes_once_the_stranger_has_left(void **state) {
    (void)state;
    assert_true(mean_turn_us(100000) < 1.05 * YIELDING_US);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_that_has_its_core_always_yields),
        cmocka_unit_test(a_busy_stranger_costs_little_more_than_sleeping),
        cmocka_unit_test(yielding_resumes_once_the_stranger_has_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
