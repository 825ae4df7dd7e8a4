/* Tank-royale formulas, intents, scores and penalties. */
#include "engine/royale/rules.h"
#include "tests/unit/support/royale_games.h"

/* Tanks 100 apart on one line, all facing east. */
static game_setup row_setup(int seat_count) {
    game_setup setup = melee_setup(seat_count, 1);
    for (int seat = 0; seat < seat_count; seat++) {
        setup.tanks[seat].start = (start_position){100 + 100 * seat, 200, 0};
    }
    return setup;
}

static royale_game *begin_row(int seat_count) {
    game_setup setup = row_setup(seat_count);
    return begin_game(&setup);
}

static void keep_firing(royale_game *game, int seat, double power) {
    royale_set_intent(game, seat, &(royale_intent){.firepower = power});
}

static void assert_score(const royale_game *game, int seat, score expected) {
    score found = royale_round_score(game, seat);
    assert_near(found.survival, expected.survival, 1e-9);
    assert_near(found.last_survivor_bonus, expected.last_survivor_bonus, 1e-9);
    assert_near(found.bullet_damage, expected.bullet_damage, 1e-9);
    assert_near(found.bullet_bonus, expected.bullet_bonus, 1e-9);
    assert_near(found.ram_damage, expected.ram_damage, 1e-9);
    assert_near(found.ram_bonus, expected.ram_bonus, 1e-9);
    assert_int_equal(found.firsts, expected.firsts);
    assert_int_equal(found.seconds, expected.seconds);
    assert_int_equal(found.thirds, expected.thirds);
}

TEST(speed_follows_the_official_table) {
    static const struct {
        double speed, target, next;
    } CASES[] = {
        {0, 8, 1},     {0, 0.3, 0.3}, {0, 0, 0},  {3, 8, 4},    {7.5, 99, 8},     {8, 1, 6},
        {3, 2.5, 2.5}, {8, 0, 0},     {8, -8, 3}, {3, -8, 0.5}, {0.5, -8, -0.75},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_near(royale_next_speed(CASES[i].speed, CASES[i].target), CASES[i].next, 0);
        assert_near(royale_next_speed(-CASES[i].speed, -CASES[i].target), -CASES[i].next, 0);
    }
}

TEST(rounding_decides_the_interval_between_shots) {
    static const struct {
        double power;
        int turns;
    } CASES[] = {{0.1, 12}, {1, 14}, {2, 15}, {3, 17}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        royale_game *game = begin_row(2);
        keep_firing(game, 1, CASES[i].power);
        for (int turn = 2; turn <= 31 + CASES[i].turns; turn++) {
            royale_play_turn(game);
            assert_int_equal(count_events(game, EVENT_BULLET_FIRED, 1),
                             turn == 31 || turn == 31 + CASES[i].turns);
        }
        royale_destroy(game);
    }
}

static double first_shot_direction(royale_intent intent) {
    game_setup setup = row_setup(3);
    setup.tanks[1].start.y = 210;
    royale_game *game = begin_game(&setup);
    intent.firepower = 1;
    royale_set_intent(game, 0, &intent);
    play_until(game, 31);
    double direction = royale_frame(game)->bullets[0].direction;
    royale_destroy(game);
    return direction;
}

TEST(fire_assist_needs_the_flag_a_scan_and_an_aligned_radar) {
    royale_intent assisted = {.fire_assist = true, .rescan = true};
    assert_near(first_shot_direction(assisted), atan(0.1) * 180 / M_PI, 1e-9);
    assert_near(first_shot_direction((royale_intent){.rescan = true}), 0, 0);
    assert_near(first_shot_direction((royale_intent){.fire_assist = true}), 0, 0);
    assisted.radar_turn_rate = 1e-9;
    assert_near(first_shot_direction(assisted), 0, 0);
}

TEST(colours_last_for_the_round_and_bullets_take_theirs) {
    const color red = COLOR_SET | 0xFF0000;
    royale_game *game = begin_row(2);
    royale_set_intent(game, 0, &(royale_intent){.colors = {[PART_BULLET] = red}});
    keep_firing(game, 0, 1);
    play_until(game, 31);
    assert_int_equal(royale_frame(game)->bullets[0].color, red);
    assert_int_equal(tank_in(game, 0)->colors[PART_BODY], COLOR_UNSET);
    play_to_the_end(game);
    royale_start_round(game);
    royale_play_turn(game);
    assert_int_equal(tank_in(game, 0)->colors[PART_BULLET], COLOR_UNSET);
    royale_destroy(game);
}

TEST(an_intent_before_turn_1_is_dropped) {
    game_setup setup = row_setup(2);
    royale_game *game = royale_create(&setup);
    royale_start_round(game);
    royale_set_intent(game, 0, &(royale_intent){.target_speed = 8});
    play_until(game, 3);
    assert_near(tank_in(game, 0)->x, 100, 0);
    royale_destroy(game);
}

TEST(of_two_tanks_that_start_in_contact_the_second_is_moved) {
    game_setup setup = row_setup(2);
    setup.tanks[1].start.x = 136;
    royale_game *game = begin_game(&setup);
    assert_near(tank_in(game, 0)->x, 100, 0);
    assert_true(hypot(tank_in(game, 1)->x - 100, tank_in(game, 1)->y - 200) > 36);
    assert_near(tank_in(game, 1)->energy, 99.4, 1e-9);
    royale_destroy(game);
}

TEST(idle_tanks_reach_a_scoreless_stalemate_on_turn_1451) {
    royale_game *game = begin_row(2);
    assert_int_equal(play_to_the_end(game), 1451);
    for (int seat = 0; seat < 2; seat++) {
        assert_true(tank_in(game, seat)->alive);
        assert_near(tank_in(game, seat)->energy, 1.4e-12, 1e-13);
        assert_score(game, seat, (score){0});
        assert_int_equal(count_events(game, EVENT_ROUND_WON, seat), 0);
    }
    royale_destroy(game);
}

static const score SHOT_ONE_DEAD = {.survival = 50,
                                    .last_survivor_bonus = 10,
                                    .bullet_damage = 100,
                                    .bullet_bonus = 20,
                                    .firsts = 1};

TEST(bullet_damage_counts_only_the_energy_the_victim_had) {
    royale_game *game = begin_row(2);
    keep_firing(game, 0, 3);
    play_to_the_end(game);
    assert_near(tank_in(game, 1)->energy, -12, 1e-9);
    assert_score(game, 0, SHOT_ONE_DEAD);
    assert_score(game, 1, (score){.seconds = 1});
    assert_int_equal(count_events(game, EVENT_ROUND_WON, 0), 1);
    royale_destroy(game);
}

TEST(when_the_last_tanks_die_together_each_gets_the_bonus) {
    royale_game *game = begin_row(2);
    royale_set_intent(game, 0, &(royale_intent){.target_speed = 8});
    play_to_the_end(game);
    const double damage = 167 * 0.6;
    score rammer = {.last_survivor_bonus = 20, .ram_damage = 2 * damage, .ram_bonus = 0.3 * damage};
    rammer.firsts = 1;
    assert_score(game, 0, rammer);
    assert_score(game, 1, (score){.last_survivor_bonus = 20, .seconds = 1});
    royale_destroy(game);
}

TEST(a_team_ends_the_round_together_and_ties_share_a_rank) {
    game_setup setup = row_setup(4);
    setup.tanks[1].side = 0;
    setup.tanks[2].side = setup.tanks[3].side = 1;
    royale_game *game = begin_game(&setup);
    royale_eliminate(game, 2);
    royale_eliminate(game, 3);
    assert_int_equal(play_to_the_end(game), 2);
    /* Two deaths in a turn earn one survival award; two survivors, no bonus. */
    assert_score(game, 0, (score){.survival = 50, .firsts = 1});
    assert_score(game, 1, (score){.survival = 50, .firsts = 1});
    royale_destroy(game);
}

TEST(a_card_rounds_half_up_but_truncates_the_bullet_bonus) {
    score_card card =
        royale_score_card(&(score){.bullet_damage = 2.5, .bullet_bonus = 1.9, .ram_bonus = 0.4});
    assert_int_equal(card.bullet_damage, 3);
    assert_int_equal(card.bullet_bonus, 1);
    assert_int_equal(card.ram_bonus, 0);
    assert_int_equal(card.total, 5);
}

TEST(a_drained_tank_stays_disabled_but_keeps_its_points) {
    royale_game *game = begin_row(2);
    keep_firing(game, 0, 3);
    play_until(game, 31);
    royale_drain(game, 0);
    royale_set_intent(game, 0, &(royale_intent){.target_speed = 8});
    for (int turn = 32; turn <= 100; turn++) {
        play_until(game, turn);
        assert_near(tank_in(game, 0)->energy, 0, 0);
    }
    assert_near(tank_in(game, 0)->x, 100, 0);
    play_to_the_end(game);
    assert_score(game, 0, (score){.bullet_damage = 16, .seconds = 1});
    royale_destroy(game);
}

TEST(an_eliminated_tank_dies_next_turn_and_scores_nothing) {
    royale_game *game = begin_row(2);
    keep_firing(game, 0, 3);
    play_until(game, 100);
    royale_eliminate(game, 0);
    assert_int_equal(play_to_the_end(game), 101);
    assert_int_equal(count_events(game, EVENT_TANK_DIED, 0), 1);
    assert_score(game, 0, (score){0});
    assert_score(game, 1, (score){.survival = 50, .last_survivor_bonus = 10, .firsts = 1});
    royale_destroy(game);
}

TEST(a_tank_can_be_eliminated_before_turn_1) {
    game_setup setup = row_setup(2);
    royale_game *game = royale_create(&setup);
    royale_start_round(game);
    royale_eliminate(game, 1);
    assert_int_equal(play_to_the_end(game), 1);
    assert_score(game, 0, (score){.survival = 50, .last_survivor_bonus = 10, .firsts = 1});
    royale_destroy(game);
}

TEST(elimination_after_the_last_turn_moves_the_others_up) {
    royale_game *game = begin_row(2);
    royale_set_intent(game, 0, &(royale_intent){.target_speed = 8});
    play_to_the_end(game);
    royale_eliminate(game, 0);
    assert_score(game, 0, (score){0});
    assert_score(game, 1, (score){.last_survivor_bonus = 20, .firsts = 1});
    royale_destroy(game);
}

TEST(penalties_end_with_the_round) {
    royale_game *game = begin_row(2);
    royale_eliminate(game, 0);
    play_to_the_end(game);
    royale_start_round(game);
    royale_play_turn(game);
    keep_firing(game, 0, 3);
    play_to_the_end(game);
    assert_score(game, 0, SHOT_ONE_DEAD);
    royale_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_follows_the_official_table),
        cmocka_unit_test(rounding_decides_the_interval_between_shots),
        cmocka_unit_test(fire_assist_needs_the_flag_a_scan_and_an_aligned_radar),
        cmocka_unit_test(colours_last_for_the_round_and_bullets_take_theirs),
        cmocka_unit_test(an_intent_before_turn_1_is_dropped),
        cmocka_unit_test(of_two_tanks_that_start_in_contact_the_second_is_moved),
        cmocka_unit_test(idle_tanks_reach_a_scoreless_stalemate_on_turn_1451),
        cmocka_unit_test(bullet_damage_counts_only_the_energy_the_victim_had),
        cmocka_unit_test(when_the_last_tanks_die_together_each_gets_the_bonus),
        cmocka_unit_test(a_team_ends_the_round_together_and_ties_share_a_rank),
        cmocka_unit_test(a_card_rounds_half_up_but_truncates_the_bullet_bonus),
        cmocka_unit_test(a_drained_tank_stays_disabled_but_keeps_its_points),
        cmocka_unit_test(an_eliminated_tank_dies_next_turn_and_scores_nothing),
        cmocka_unit_test(a_tank_can_be_eliminated_before_turn_1),
        cmocka_unit_test(elimination_after_the_last_turn_moves_the_others_up),
        cmocka_unit_test(penalties_end_with_the_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
