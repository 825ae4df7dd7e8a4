/* The steps of a classic turn: driving, shooting and scanning. */
#include "tests/unit/support/classic_games.h"

/* Seat 0 at (100, 300) faces seat 1, which faces back from `distance` further east. */
static game_setup face_off(double distance) {
    game_setup setup = empty_battlefield();
    add_tank(&setup, 100, 300, EAST);
    add_tank(&setup, 100 + distance, 300, WEST);
    return setup;
}

static classic_game *begin_face_off(double distance) {
    game_setup setup = face_off(distance);
    return begin_game(&setup);
}

TEST(a_tank_speeds_up_then_brakes_onto_its_target) {
    static const double SPEEDS[] = {1, 2, 3, 4, 5, 6, 7, 8, 8, 6, 4, 2, 0};
    classic_game *game = begin_face_off(500);
    order_motion(game, 0, (robot_remainders){.distance = 56});
    for (size_t i = 0; i < COUNT_OF(SPEEDS); i++) {
        play_turns(game, 1);
        assert_near(tank_in(game, 0)->speed, SPEEDS[i], 0);
    }
    assert_near(tank_in(game, 0)->x, 156, 1e-9);
    classic_destroy(game);
}

TEST(a_tank_that_overshoots_does_not_come_back) {
    classic_game *game = begin_face_off(500);
    order_motion(game, 0, (robot_remainders){.distance = INFINITY});
    play_turns(game, 8);
    order_motion(game, 0, (robot_remainders){.distance = 1});
    play_turns(game, 10);
    assert_near(tank_in(game, 0)->x, 100 + 36 + 6 + 4 + 2, 1e-9);
    assert_near(classic_inbox(game, 0)->status.remaining.distance, 0, 0);
    classic_destroy(game);
}

TEST(each_part_carries_those_above_it) {
    classic_game *game = begin_face_off(500);
    order_motion(game, 0, (robot_remainders){.body_turn = 9, .gun_turn = 9, .radar_turn = 9});
    play_turns(game, 1);
    assert_near(tank_in(game, 0)->direction, 350, 1e-9);
    assert_near(tank_in(game, 0)->gun_direction, 330, 1e-9);
    assert_near(tank_in(game, 0)->radar_direction, 285, 1e-9);
    assert_near(tank_in(game, 0)->radar_sweep, -75, 1e-9);
    classic_destroy(game);
}

TEST(a_turn_of_nan_outweighs_the_adjust_flag) {
    classic_game *game = begin_face_off(500);
    robot_orders orders = robot_idle_orders();
    orders.remaining = (robot_remainders){.body_turn = 9, .gun_turn = NAN};
    orders.adjust_gun_for_body = true;
    classic_set_orders(game, 0, &orders);
    orders.remaining.gun_turn = 0;
    classic_set_orders(game, 1, &orders);
    play_turns(game, 1);
    assert_near(tank_in(game, 0)->gun_direction, EAST + 350, 1e-9);
    assert_true(isnan(classic_inbox(game, 0)->status.remaining.gun_turn));
    assert_near(tank_in(game, 1)->gun_direction, WEST, 1e-9);
    classic_destroy(game);
}

TEST(walls_hurt_only_advanced_robots) {
    for (int advanced = 0; advanced <= 1; advanced++) {
        game_setup setup = face_off(500);
        setup.tanks[0].traits.advanced = advanced;
        classic_game *game = begin_game(&setup);
        order_motion(game, 0, (robot_remainders){.distance = -500});
        assert_near(fabs(play_until(game, 0, ROBOT_HIT_WALL).bearing), M_PI, 1e-9);
        assert_near(tank_in(game, 0)->x, 18, 1e-9);
        assert_near(tank_in(game, 0)->speed, 0, 0);
        assert_near(tank_in(game, 0)->energy, advanced ? 97 : 100, 0);
        classic_destroy(game);
    }
}

TEST(a_rammer_is_put_back_and_both_pay) {
    classic_game *game = begin_face_off(40);
    order_motion(game, 0, (robot_remainders){.distance = 100});
    assert_true(play_until(game, 0, ROBOT_HIT_ROBOT).at_fault);
    assert_non_null(news(game, 1, ROBOT_WAS_RAMMED));
    assert_near(tank_in(game, 0)->x, 103, 1e-9);
    assert_near(tank_in(game, 0)->energy, 99.4, 1e-9);
    assert_near(tank_in(game, 1)->energy, 99.4, 1e-9);
    assert_near(classic_round_score(game, 0).ram_damage, 1.2, 0);
    assert_near(classic_round_score(game, 1).ram_damage, 0, 0);
    classic_destroy(game);
}

TEST(a_shot_needs_a_cool_gun_and_flies_at_once) {
    classic_game *game = begin_face_off(500);
    order_shot(game, 0, 3);
    cool_gun(game, 0);
    assert_int_equal(turn_of(game), 30);
    assert_int_equal(classic_frame(game)->bullet_count, 0);
    order_shot(game, 0, 99);
    play_turns(game, 1);
    assert_near(classic_frame(game)->bullets[0].x, 111, 1e-9);
    assert_near(tank_in(game, 0)->gun_heat, 1.5, 1e-9);
    assert_near(play_until(game, 0, ROBOT_BULLET_HIT).energy, 84, 0);
    assert_near(tank_in(game, 0)->energy, 100 - 3 + 9, 0);
    classic_destroy(game);
}

/* Before Robocode 1.11 it was fired again each time the gun had cooled. */
TEST(a_shot_in_old_orders_is_fired_once) {
    classic_game *game = begin_face_off(600);
    cool_gun(game, 0);
    order_shot(game, 0, 3);
    play_turns(game, 40);
    assert_int_equal(classic_frame(game)->bullet_count, 1);
    classic_destroy(game);
}

TEST(crossing_bullets_destroy_each_other) {
    game_setup setup = empty_battlefield();
    add_tank(&setup, 100, 300, EAST);
    add_tank(&setup, 200, 200, NORTH);
    classic_game *game = begin_game(&setup);
    cool_gun(game, 0);
    order_shot(game, 0, 3);
    order_shot(game, 1, 3);
    assert_int_equal(play_until(game, 0, ROBOT_BULLET_HIT_BULLET).other_bullet.owner, 1);
    assert_non_null(news(game, 1, ROBOT_BULLET_HIT_BULLET));
    assert_int_equal(classic_frame(game)->bullet_count, 0);
    classic_destroy(game);
}

static bool sees_at(double distance, bool asks, bool droid) {
    game_setup setup = face_off(distance);
    setup.battlefield.width = 2000;
    setup.tanks[0].traits.droid = droid;
    classic_game *game = begin_game(&setup);
    robot_orders orders = robot_idle_orders();
    orders.scan = asks;
    classic_set_orders(game, 0, &orders);
    play_turns(game, 1);
    bool seen = news(game, 0, ROBOT_SCANNED) != NULL;
    classic_destroy(game);
    return seen;
}

TEST(a_still_radar_sees_along_its_ray_when_asked) {
    assert_true(sees_at(1217, true, false));
    assert_false(sees_at(1219, true, false));
    assert_false(sees_at(200, false, false));
    assert_false(sees_at(200, true, true));
}

TEST(messages_reach_only_teammates_and_only_once) {
    game_setup setup = face_off(200);
    setup.tanks[0].in_team = setup.tanks[1].in_team = true;
    setup.tanks[1].side = 0;
    add_tank(&setup, 500, 500, EAST)->side = 1;
    classic_game *game = begin_game(&setup);
    robot_orders orders = robot_idle_orders();
    orders.messages = &(robot_message){seat_bit(1) | seat_bit(2), bytes_of_text("hello")};
    orders.message_count = 1;
    classic_set_orders(game, 0, &orders);
    play_turns(game, 1);
    assert_int_equal(classic_inbox(game, 1)->letters.count, 1);
    assert_int_equal(classic_inbox(game, 2)->letters.count, 0);
    play_turns(game, 1);
    assert_int_equal(classic_inbox(game, 1)->letters.count, 0);
    classic_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tank_speeds_up_then_brakes_onto_its_target),
        cmocka_unit_test(a_tank_that_overshoots_does_not_come_back),
        cmocka_unit_test(each_part_carries_those_above_it),
        cmocka_unit_test(a_turn_of_nan_outweighs_the_adjust_flag),
        cmocka_unit_test(walls_hurt_only_advanced_robots),
        cmocka_unit_test(a_rammer_is_put_back_and_both_pay),
        cmocka_unit_test(a_shot_needs_a_cool_gun_and_flies_at_once),
        cmocka_unit_test(a_shot_in_old_orders_is_fired_once),
        cmocka_unit_test(crossing_bullets_destroy_each_other),
        cmocka_unit_test(a_still_radar_sees_along_its_ray_when_asked),
        cmocka_unit_test(messages_reach_only_teammates_and_only_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
