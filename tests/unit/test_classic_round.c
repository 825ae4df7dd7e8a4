/* The course of a classic round: starts, endings, penalties and points. */
#include "engine/classic/java_random.h"
#include "tests/unit/support/classic_games.h"

/* Tanks in a row, each facing the next. */
static game_setup row_of(int count) {
    game_setup setup = empty_battlefield();
    for (int seat = 0; seat < count; seat++) {
        add_tank(&setup, 200 + 100 * seat, 300, EAST);
    }
    return setup;
}

/* The figures are the JDK's. The large bound makes it reject some draws. */
TEST(the_generator_is_javas) {
    java_random random = java_random_seeded(42);
    assert_near(java_random_double(&random), 0.7275636800328681, 0);
    assert_int_equal(java_random_below(&random, 10), 8);
    assert_int_equal(java_random_below(&random, 8), 0);
    static const int LARGE[] = {662969970, 595021505, 1429255519, 196118093};
    for (size_t i = 0; i < COUNT_OF(LARGE); i++) {
        assert_int_equal(java_random_below(&random, 1500000000), LARGE[i]);
    }
    java_random skipping = random;
    int items[] = {0, 1, 2, 3, 4, 5, 6};
    java_random_shuffle(&random, items, 7);
    assert_memory_equal(items, ((int[]){0, 6, 5, 4, 1, 2, 3}), sizeof items);
    java_random_skip_shuffle(&skipping, 7);
    assert_int_equal(skipping.state, random.state);
}

/* The figures are the genuine engine's. Round 2 depends on every draw of round 1. */
TEST(two_idle_tanks_start_and_end_as_in_classic) {
    game_setup setup = row_of(2);
    setup.start_count = 0;
    setup.seed = 7;
    classic_game *game = begin_game(&setup);
    assert_near(tank_in(game, 0)->x, 567.9489026197107, 0);
    assert_near(tank_in(game, 1)->direction, 323.3106800473295, 1e-9);
    play_turns(game, 451);
    assert_near(tank_in(game, 0)->energy, 100, 0);
    play_turns(game, 1);
    assert_near(tank_in(game, 0)->energy, 99.9, 1e-9);
    play_to_the_end(game);
    assert_int_equal(turn_of(game), 1602);
    assert_int_equal(classic_round_score(game, 0).firsts, 1);
    assert_int_equal(classic_round_score(game, 1).firsts, 1);
    classic_start_round(game);
    assert_near(tank_in(game, 0)->x, 51.246411497238796, 0);
    assert_near(tank_in(game, 1)->y, 482.2793577912411, 0);
    classic_destroy(game);
}

TEST(what_a_start_leaves_to_chance_holds_for_every_round) {
    game_setup setup = row_of(2);
    setup.tanks[0].start = (start_position){NAN, 100, NAN};
    classic_game *game = begin_game(&setup);
    tank_state first = *tank_in(game, 0);
    play_to_the_end(game);
    classic_start_round(game);
    assert_near(tank_in(game, 0)->x, first.x, 0);
    assert_near(tank_in(game, 0)->y, 100, 0);
    assert_near(tank_in(game, 0)->direction, first.direction, 0);
    classic_destroy(game);
}

TEST(a_winner_scores_then_dances_until_it_is_halted) {
    game_setup setup = row_of(2);
    classic_game *game = begin_game(&setup);
    shoot_dead(game, 0, 1);
    int decided = turn_of(game);
    assert_non_null(news(game, 0, ROBOT_WON));
    assert_int_equal(classic_inbox(game, 1)->status.fate, ROBOT_DEAD);
    play_turns(game, 120);
    assert_int_equal(classic_inbox(game, 0)->status.fate, ROBOT_PLAYING);
    play_turns(game, 1);
    assert_int_equal(classic_inbox(game, 0)->status.fate, ROBOT_HALTED_WINNER);
    play_to_the_end(game);
    assert_int_equal(turn_of(game), decided + 150);
    assert_int_equal(classic_inbox(game, 1)->status.time, decided);

    score points = classic_round_score(game, 0);
    assert_near(points.bullet_damage, 100, 1e-9);
    assert_near(points.bullet_bonus, 20, 1e-9);
    assert_near(score_total(&points), 50 + 10 + 100 + 20, 1e-9);
    assert_int_equal(classic_round_score(game, 1).seconds, 1);
    classic_destroy(game);
}

TEST(a_team_mourns_its_leader_who_still_takes_its_first) {
    game_setup setup = row_of(3);
    setup.tanks[1].in_team = setup.tanks[2].in_team = true;
    setup.tanks[2].side = 1;
    setup.tanks[2].traits.droid = true;
    setup.tanks[2].start.direction = WEST;
    classic_game *game = begin_game(&setup);
    assert_near(tank_in(game, 1)->energy, 200, 0);
    shoot_dead(game, 0, 1);
    assert_near(tank_in(game, 2)->energy, 120 - 30, 0);
    shoot_dead(game, 2, 0);
    assert_int_equal(classic_round_score(game, 1).firsts, 1);
    assert_int_equal(classic_round_score(game, 2).firsts, 0);
    assert_near(classic_round_score(game, 2).survival, 50, 0);
    assert_near(classic_round_score(game, 2).last_survivor_bonus, 10, 0);
    classic_destroy(game);
}

TEST(a_sentry_harms_only_the_border_and_earns_nothing) {
    game_setup setup = empty_battlefield();
    add_tank(&setup, 50, 300, EAST)->traits.sentry = true;
    add_tank(&setup, 300, 300, WEST);
    add_tank(&setup, 50, 500, EAST);
    classic_game *game = begin_game(&setup);
    assert_near(land_shot(game, 0, 3).energy, 100, 0);
    land_shot(game, 1, 3);
    assert_near(tank_in(game, 1)->energy, 97, 0);
    assert_near(classic_round_score(game, 1).bullet_damage, 0, 0);
    assert_int_equal(classic_inbox(game, 1)->status.others, 1);

    order_motion(game, 0, (robot_remainders){.distance = 100, .gun_turn = -1.72});
    play_until(game, 0, ROBOT_HIT_WALL);
    assert_near(tank_in(game, 0)->x, 82, 1e-9);
    assert_near(land_shot(game, 0, 3).energy, 84, 0);
    score points = classic_round_score(game, 0);
    assert_near(points.bullet_damage, 16, 0);
    assert_near(score_total(&points), 0, 0);
    classic_destroy(game);
}

TEST(a_sentry_cannot_keep_a_round_going_for_ever) {
    game_setup setup = row_of(3);
    setup.tanks[0].start.x = 50;
    setup.tanks[0].traits.sentry = true;
    classic_game *game = begin_game(&setup);
    while (!classic_round_is_over(game) && turn_of(game) < 60000) {
        order_shot(game, 0, 3);
        play_turns(game, 1);
    }
    assert_in_range(turn_of(game), 51000, 51200);
    classic_destroy(game);
}

TEST(a_drained_tank_gains_nothing_and_hears_nothing) {
    game_setup setup = row_of(2);
    classic_game *game = begin_game(&setup);
    cool_gun(game, 0);
    order_shot(game, 0, 3);
    play_turns(game, 1);
    classic_drain(game, 0);
    assert_near(tank_in(game, 0)->energy, 0, 0);
    play_until(game, 1, ROBOT_HIT_BY_BULLET);
    assert_null(news(game, 0, ROBOT_BULLET_HIT));
    assert_true(tank_in(game, 0)->alive);
    assert_near(tank_in(game, 0)->energy, 0, 0);
    assert_near(classic_round_score(game, 0).bullet_damage, 16, 0);
    classic_destroy(game);
}

TEST(elimination_costs_the_rounds_points_until_it_is_decided) {
    game_setup setup = row_of(3);
    classic_game *game = begin_game(&setup);
    land_shot(game, 0, 3);
    classic_eliminate(game, 0);
    play_turns(game, 1);
    assert_false(tank_in(game, 0)->alive);
    assert_non_null(news(game, 1, ROBOT_OTHER_DIED));
    assert_near(classic_round_score(game, 0).bullet_damage, 0, 0);

    shoot_dead(game, 1, 2);
    classic_eliminate(game, 1);
    play_to_the_end(game);
    assert_near(classic_round_score(game, 1).survival, 100, 0);
    assert_int_equal(classic_round_score(game, 1).firsts, 1);
    classic_destroy(game);
}

static double wild_amount(uint64_t *stream, double limit) {
    static const double ODD[] = {0, INFINITY, -INFINITY, 1e308, 5e-324};
    size_t pick = (size_t)unit_random(stream, 0, 20);
    return pick < COUNT_OF(ODD) ? ODD[pick] : unit_random(stream, -limit, limit);
}

static void give_wild_orders(classic_game *game, int seat, uint64_t *stream) {
    robot_orders orders = robot_idle_orders();
    orders.remaining = (robot_remainders){wild_amount(stream, 500), wild_amount(stream, 3),
                                          wild_amount(stream, 3), wild_amount(stream, 9)};
    orders.remaining.gun_turn += wild_amount(stream, 0); /* so that it is sometimes NaN */
    orders.max_speed = unit_random(stream, 0, ROBOT_MAX_SPEED);
    orders.adjust_gun_for_body = orders.adjust_radar_for_gun = unit_random(stream, 0, 2) < 1;
    orders.shot = (robot_shot){.requested = true, .power = wild_amount(stream, 4)};
    classic_set_orders(game, seat, &orders);
}

static void assert_sound(const tank_state *tank, const battlefield_rules *battlefield) {
    assert_true(tank->energy >= 0 && isfinite(tank->energy));
    assert_true(fabs(tank->speed) <= ROBOT_MAX_SPEED);
    assert_true(tank->gun_direction >= 0 && tank->gun_direction < 360);
    const double margin = 18 - 1e-9;
    assert_true(tank->x >= margin && tank->x <= battlefield->width - margin);
    assert_true(tank->y >= margin && tank->y <= battlefield->height - margin);
}

static game_setup crowd(uint64_t seed, int seat_count) {
    game_setup setup = row_of(seat_count);
    setup.start_count = 0;
    setup.seed = seed;
    setup.battlefield = (battlefield_rules){400, 400, 1, 20, 60};
    for (int seat = 0; seat < seat_count; seat++) {
        setup.tanks[seat].side = seat / 3;
        setup.tanks[seat].in_team = true;
        setup.tanks[seat].traits = (robot_traits){seat % 2 == 0, seat % 5 == 4, seat % 7 == 6};
    }
    return setup;
}

TEST(wild_orders_and_penalties_leave_the_world_sound) {
    static const int SEAT_COUNTS[] = {4, 7, 12, 30, MAX_SEATS};
    uint64_t stream = 1;
    for (size_t i = 0; i < COUNT_OF(SEAT_COUNTS); i++) {
        game_setup setup = crowd(stream, SEAT_COUNTS[i]);
        classic_game *game = begin_game(&setup);
        while (!classic_round_is_over(game)) {
            int chosen = (int)unit_random(&stream, 0, setup.seat_count);
            double luck = unit_random(&stream, 0, 100);
            if (luck < 2) {
                (luck < 1 ? classic_drain : classic_eliminate)(game, chosen);
            }
            give_wild_orders(game, chosen, &stream);
            play_turns(game, 1);
            for (int seat = 0; seat < setup.seat_count; seat++) {
                assert_sound(tank_in(game, seat), &setup.battlefield);
            }
        }
        classic_destroy(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generator_is_javas),
        cmocka_unit_test(two_idle_tanks_start_and_end_as_in_classic),
        cmocka_unit_test(what_a_start_leaves_to_chance_holds_for_every_round),
        cmocka_unit_test(a_winner_scores_then_dances_until_it_is_halted),
        cmocka_unit_test(a_team_mourns_its_leader_who_still_takes_its_first),
        cmocka_unit_test(a_sentry_harms_only_the_border_and_earns_nothing),
        cmocka_unit_test(a_sentry_cannot_keep_a_round_going_for_ever),
        cmocka_unit_test(a_drained_tank_gains_nothing_and_hears_nothing),
        cmocka_unit_test(elimination_costs_the_rounds_points_until_it_is_decided),
        cmocka_unit_test(wild_orders_and_penalties_leave_the_world_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
