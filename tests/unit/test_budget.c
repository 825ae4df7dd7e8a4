/* What is charged to a robot or a hosted bot, and what that costs it. */
#include "support/unit.h"

#include "base/clock.h"
#include "play/cpu_account.h"

#define MS MILLISECOND_NS

enum { TIMEOUT_MS = 30 };

static const budget FIVE_MS = {5 * MS};

/* Plays a turn that uses `low` to `high` budgets. Returns how many turns that made it skip. */
static int64_t spend(cpu_account *account, int64_t *used_ns, uint64_t *stream, double low,
                     double high) {
    *used_ns += (int64_t)(unit_random(stream, low, high) * (double)FIVE_MS.turn_ns);
    int64_t late = cpu_account_turns_late(account, *used_ns);
    for (int64_t turn = 0; turn <= late; turn++) {
        cpu_account_earn_turn(account);
    }
    return late;
}

static void a_robot_within_its_budget_is_never_late(void **state) {
    (void)state;
    uint64_t stream = 1;
    int64_t used_ns = 700 * MS;
    cpu_account account = cpu_account_open(FIVE_MS, used_ns);
    for (int turn = 0; turn < 10000; turn++) {
        assert_int_equal(spend(&account, &used_ns, &stream, 0.9, 1), 0);
    }
}

static void no_way_of_spending_gains_over_an_eighth(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 50; seed++) {
        uint64_t stream = seed;
        double most = unit_random(&stream, 0, 40);
        int64_t used_ns = 0;
        cpu_account account = cpu_account_open(FIVE_MS, 0);
        int64_t opening_ns = account.earned_ns;
        for (int64_t turns = 0; turns < 2000;) {
            turns += 1 + spend(&account, &used_ns, &stream, 0, most);
            assert_true(used_ns <= opening_ns + turns * FIVE_MS.turn_ns * 9 / 8);
        }
    }
}

static void the_start_allowance_can_be_used_but_not_saved(void **state) {
    (void)state;
    cpu_account spender = cpu_account_open(FIVE_MS, 0);
    cpu_account saver = spender;
    cpu_account_begin_long_turn(&spender, 0);
    cpu_account_end_long_turn(&spender, 1500 * MS);
    assert_int_equal(cpu_account_turns_late(&spender, 1500 * MS), 0);
    cpu_account_begin_long_turn(&saver, 0);
    cpu_account_end_long_turn(&saver, 0);
    assert_true(cpu_account_turns_late(&saver, 1500 * MS) > 250);
}

static void waiting_for_a_processor_is_neither_work_nor_sleep(void **state) {
    (void)state;
    stopwatch watch = stopwatch_started(0, 50 * MS);
    stopwatch_sample(&watch, 10 * MS, 52 * MS, ACTIVITY_AWAKE);
    stopwatch_sample(&watch, 20 * MS, 52 * MS, ACTIVITY_AWAKE);
    stopwatch_sample(&watch, 23 * MS, 52 * MS, ACTIVITY_ASLEEP);
    assert_int_equal(watch.cpu_ns, 2 * MS);
    assert_int_equal(watch.asleep_ns, 3 * MS);
}

static void our_own_pause_is_not_the_bots_sleep(void **state) {
    (void)state;
    stopwatch watch = stopwatch_started(0, 0);
    stopwatch_sample(&watch, 75 * SECOND_NS, 0, ACTIVITY_ASLEEP);
    assert_int_equal(watch.asleep_ns, STOPWATCH_LONGEST_STEP_NS);
}

static void a_hosted_bots_turn_ends_by_cpu_time_or_by_long_sleep(void **state) {
    (void)state;
    const native_allowance fresh = {0};
    stopwatch starved = {.cpu_ns = TIMEOUT_MS * MS, .waited_ns = 60 * SECOND_NS};
    assert_false(budget_native_turn_is_over(&fresh, TIMEOUT_MS, &starved));
    assert_true(budget_native_turn_is_over(&fresh, TIMEOUT_MS, &(stopwatch){.cpu_ns = 31 * MS}));
    assert_false(
        budget_native_turn_is_over(&fresh, TIMEOUT_MS, &(stopwatch){.asleep_ns = 5 * SECOND_NS}));
    assert_true(
        budget_native_turn_is_over(&fresh, TIMEOUT_MS, &(stopwatch){.asleep_ns = 6 * SECOND_NS}));
}

static void a_silent_bot_costs_the_spare_sleep_only_once(void **state) {
    (void)state;
    native_allowance allowance = {0};
    int64_t waited_ms = 0;
    for (int turn = 0; turn < 1000; turn++) {
        stopwatch watch = {0};
        for (; !budget_native_turn_is_over(&allowance, TIMEOUT_MS, &watch); waited_ms++) {
            watch.asleep_ns += MS;
        }
        budget_end_native_turn(&allowance, TIMEOUT_MS, &watch, true);
    }
    assert_int_equal(waited_ms, 5000 + 1000 * (TIMEOUT_MS + 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_robot_within_its_budget_is_never_late),
        cmocka_unit_test(no_way_of_spending_gains_over_an_eighth),
        cmocka_unit_test(the_start_allowance_can_be_used_but_not_saved),
        cmocka_unit_test(waiting_for_a_processor_is_neither_work_nor_sleep),
        cmocka_unit_test(our_own_pause_is_not_the_bots_sleep),
        cmocka_unit_test(a_hosted_bots_turn_ends_by_cpu_time_or_by_long_sleep),
        cmocka_unit_test(a_silent_bot_costs_the_spare_sleep_only_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
