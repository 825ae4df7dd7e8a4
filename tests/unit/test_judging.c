/* The arithmetic of lateness and of ranks. */
#include "support/unit.h"

#include "base/clock.h"
#include "play/budget.h"
#include "play/settings.h"
#include "play/tally.h"

TEST(each_budget_begun_past_the_first_is_a_turn_late) {
    static const struct {
        int budget_ms, time;
        int64_t spent_ms, late;
    } CASES[] = {
        {10, 5, 0, 0},    {10, 5, 10, 0},     {10, 5, 11, 1},     {10, 5, 20, 1},
        {10, 5, 21, 2},   {10, 1, 100, 0},    {10, 1, 101, 1},    {10, 0, 3000, 0},
        {10, 0, 3025, 3}, {100, 0, 10000, 0}, {100, 0, 10001, 1}, {0, 5, 99999, 0},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        budget allowed = {CASES[i].budget_ms * MILLISECOND_NS};
        assert_int_equal(
            budget_turns_late(allowed, CASES[i].time, CASES[i].spent_ms * MILLISECOND_NS),
            CASES[i].late);
    }
    assert_true(budget_turns_late((budget){100000}, 5, INT64_MAX) > 0);
}

TEST(the_calibrated_budget_is_no_harsher_than_classics_naps) {
    assert_int_equal(budget_calibrated(3100000).turn_ns, 5 * MILLISECOND_NS);
    for (int64_t constant_ns = 100000; constant_ns < 100 * MILLISECOND_NS; constant_ns += 33333) {
        int64_t classic_ns = (constant_ns * 5 / 4 / MILLISECOND_NS + 1) * 1100000;
        assert_in_range(budget_calibrated(constant_ns).turn_ns, classic_ns,
                        classic_ns + MILLISECOND_NS);
    }
}

TEST(a_hosted_bot_gets_half_again_its_timeout_in_cpu_time) {
    assert_int_equal(budget_native_limit_ns(30, 0), 30 * SECOND_NS);
    assert_int_equal(budget_native_limit_ns(30, 1000), 75 * SECOND_NS);
    assert_int_equal(budget_native_limit_ns(1, 1000), 45 * SECOND_NS);
    failure why;
    assert_true(budget_check_cpu(75 * SECOND_NS, 75 * SECOND_NS, 1000, &why));
    assert_false(budget_check_cpu(75 * SECOND_NS + 1, 75 * SECOND_NS, 1000, &why));
    assert_string_equal(why.message, "its threads used up the 75 s of CPU time for 1000 turns");
}

TEST(a_match_has_an_hour_and_a_minute_a_round_up_to_a_day) {
    assert_int_equal(match_default_time_limit_s(35), 95 * 60);
    assert_int_equal(match_default_time_limit_s(MATCH_MAX_ROUNDS), 24 * 60 * 60);
}

TEST(ties_share_a_rank_and_forfeits_come_last) {
    tally sum = {.entrant_count = 5};
    tally_add(&sum, 0, &(showing){.points.survival = 900, .outcome = OUTCOME_STALLED});
    tally_add(&sum, 0, &(showing){.outcome = OUTCOME_CRASHED});
    tally_add(&sum, 1, &(showing){.points.survival = 50, .skipped_turns = 2});
    tally_add(&sum, 1, &(showing){.points.bullet_damage = 50, .skipped_turns = 3});
    tally_add(&sum, 2, &(showing){.points.survival = 100});
    tally_add(&sum, 4, &(showing){.points.survival = 101});

    entrant_result results[5];
    tally_rank(&sum, &CLASSIC_REFEREE, results);
    static const int RANKS[] = {5, 2, 2, 4, 1};
    for (size_t i = 0; i < COUNT_OF(RANKS); i++) {
        assert_int_equal(results[i].rank, RANKS[i]);
    }
    assert_int_equal(results[0].outcome, OUTCOME_STALLED);
    assert_int_equal(results[1].skipped_turns, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_budget_begun_past_the_first_is_a_turn_late),
        cmocka_unit_test(the_calibrated_budget_is_no_harsher_than_classics_naps),
        cmocka_unit_test(a_hosted_bot_gets_half_again_its_timeout_in_cpu_time),
        cmocka_unit_test(a_match_has_an_hour_and_a_minute_a_round_up_to_a_day),
        cmocka_unit_test(ties_share_a_rank_and_forfeits_come_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
