/* Tournament layouts and tie-breaks. */
#include "support/unit.h"

#include "base/rng.h"
#include "rating/bracket.h"

enum { MOST = 33 };

/* With no rng every bout is level, and goes to the last tie-break. Returns how many were played. */
static int play_out(bracket *tree, rng *chance, int meetings[MOST][MOST]) {
    int played = 0;
    for (size_t i = 0; i < tree->bouts.count; i++) {
        bout *own = &tree->bouts.items[i];
        bracket_settle(tree, i);
        assert_int_not_equal(own->state, BOUT_WAITING);
        if (own->state == BOUT_PLAYING) {
            own->matches_played = 1;
            own->tallies[chance == NULL ? 0 : rng_below(chance, 2)].wins = chance != NULL;
            bracket_settle(tree, i);
            meetings[own->sides[0]][own->sides[1]]++;
            meetings[own->sides[1]][own->sides[0]]++;
            played++;
        }
    }
    assert_true(bracket_is_over(tree));
    return played;
}

static void check_knock_out(int count, int lives, rng chance) {
    bracket tree;
    int meetings[MOST][MOST] = {0};
    placing table[MOST];
    bracket_create(&tree,
                   (bracket_shape){.format = lives == 1 ? FORMAT_SINGLE_ELIMINATION
                                                        : FORMAT_DOUBLE_ELIMINATION,
                                   .matches_per_bout = 1},
                   count);
    int played = play_out(&tree, &chance, meetings);
    bracket_place(&tree, table);
    assert_in_range(table[0].losses, 0, lives - 1);
    assert_int_equal(played, lives * (count - 1) + table[0].losses);
    assert_int_equal(table[0].place, 1);
    assert_int_equal(table[1].place, 2);
    for (int i = 1; i < count; i++) {
        assert_int_equal(table[i].losses, lives);
        assert_in_range(table[i].place, i == 1 ? 2 : 3, i + 1);
    }
    bracket_free(&tree);
}

TEST(all_but_the_winner_of_a_knock_out_lose_each_of_their_lives) {
    for (int count = 2; count <= MOST; count++) {
        for (rng seed = 0; seed < 20; seed++) {
            check_knock_out(count, 1, seed);
            check_knock_out(count, 2, seed);
        }
    }
}

TEST(in_a_round_robin_each_two_meet_once_and_nobody_twice_in_a_round) {
    for (int count = 2; count <= MOST; count++) {
        bracket tree;
        int meetings[MOST][MOST] = {0};
        bool busy[MOST + 1][MOST + 1] = {0};
        bracket_create(&tree, (bracket_shape){.format = FORMAT_ROUND_ROBIN, .matches_per_bout = 1},
                       count);
        play_out(&tree, &(rng){1}, meetings);
        for (int i = 0; i < count * count; i++) {
            assert_int_equal(meetings[i / count][i % count], i / count != i % count);
        }
        for (size_t i = 0; i < 2 * tree.bouts.count; i++) {
            const bout *own = &tree.bouts.items[i / 2];
            assert_false(busy[own->round][own->sides[i % 2] + 1]);
            busy[own->round][own->sides[i % 2] + 1] = true;
        }
        bracket_free(&tree);
    }
}

/* Stored matches name bouts by number, so this may never change. */
TEST(the_layouts_stay_as_they_are) {
    static const int SIDES[][2] = {{0, -1}, {3, 4}, {1, -1}, {2, 5}, {-1, 4},
                                   {-1, 5}, {0, 3}, {1, 2},  {2, 4}, {3, 5},
                                   {2, 3},  {0, 1}, {1, 2},  {0, 1}, {0, -1}};
    static const int CIRCLE[][2] = {{0, 3}, {1, 2}, {0, 2}, {1, 3}, {0, 1}, {2, 3}};
    bracket tree;
    int meetings[MOST][MOST] = {0};
    bracket_create(&tree,
                   (bracket_shape){.format = FORMAT_DOUBLE_ELIMINATION, .matches_per_bout = 1}, 6);
    play_out(&tree, NULL, meetings);
    assert_int_equal(tree.bouts.count, COUNT_OF(SIDES));
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        assert_memory_equal(tree.bouts.items[i].sides, SIDES[i], sizeof SIDES[i]);
    }
    bracket_free(&tree);
    bracket_create(&tree, (bracket_shape){.format = FORMAT_ROUND_ROBIN, .matches_per_bout = 1}, 4);
    play_out(&tree, NULL, meetings);
    for (size_t i = 0; i < COUNT_OF(CIRCLE); i++) {
        assert_memory_equal(tree.bouts.items[i].sides, CIRCLE[i], sizeof CIRCLE[i]);
    }
    bracket_free(&tree);
}

TEST(a_bout_goes_by_wins_then_score_then_rounds_then_seed) {
    static const struct {
        bout_tally tallies[2];
        int winner;
    } CASES[] = {{{{0, 900, 9}, {1, 100, 1}}, 1},
                 {{{1, 100, 9}, {1, 101, 1}}, 1},
                 {{{1, 100, 1}, {1, 100, 2}}, 1},
                 {{{1, 100, 1}, {1, 100, 1}}, 0}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        bracket tree;
        bracket_create(
            &tree, (bracket_shape){.format = FORMAT_SINGLE_ELIMINATION, .matches_per_bout = 2}, 2);
        tree.bouts.items[0].matches_played = 2;
        memcpy(tree.bouts.items[0].tallies, CASES[i].tallies, sizeof CASES[i].tallies);
        bracket_settle(&tree, 0);
        assert_int_equal(tree.bouts.items[0].winner, CASES[i].winner);
        bracket_free(&tree);
    }
}

TEST(equal_points_go_by_the_bouts_between_them_before_the_share) {
    /* 1 beats 0 narrowly, and each wins two; 0 wins its two by far more. */
    static const int SCORES[4][4] = {
        {0, 49, 99, 99}, {51, 0, 51, 49}, {1, 49, 0, 60}, {1, 51, 40, 0}};
    bracket tree;
    bracket_create(&tree, (bracket_shape){.format = FORMAT_ROUND_ROBIN, .matches_per_bout = 1}, 4);
    for (size_t i = 0; i < tree.bouts.count; i++) {
        bout *own = &tree.bouts.items[i];
        bracket_settle(&tree, i);
        own->matches_played = 1;
        own->tallies[0].score = SCORES[own->sides[0]][own->sides[1]];
        own->tallies[1].score = SCORES[own->sides[1]][own->sides[0]];
        bracket_settle(&tree, i);
    }
    placing table[4];
    bracket_place(&tree, table);
    static const int ORDER[] = {1, 0, 2, 3};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(table[i].entrant, ORDER[i]);
    }
    bracket_free(&tree);
}

TEST(a_beaten_semi_finalist_among_five_is_third_at_once) {
    bracket tree;
    bracket_create(&tree,
                   (bracket_shape){.format = FORMAT_SINGLE_ELIMINATION, .matches_per_bout = 1}, 5);
    tree.bouts.items[5].matches_played = 1;
    for (size_t i = 0; i < tree.bouts.count; i++) {
        bracket_settle(&tree, i);
    }
    placing table[5];
    bracket_place(&tree, table);
    assert_int_equal(table[4].entrant, 2);
    assert_int_equal(table[4].place, 3);
    bracket_free(&tree);
}

static void check_heats(int count, bracket_shape shape) {
    bracket tree;
    bracket_create(&tree, shape, count);
    int played[MOST] = {0};
    int meetings[MOST][MOST] = {0};
    int most_met = 0;
    for (const bout *heat = tree.bouts.items; heat->stage == STAGE_MAIN; heat++) {
        assert_in_range(heat->side_count, 2, shape.heat_size);
        assert_in_range(heat->side_count, tree.bouts.items[0].side_count - 1,
                        tree.bouts.items[0].side_count);
        for (int side = 0; side < heat->side_count; side++) {
            played[heat->sources[side].index]++;
            for (int other = 0; other < heat->side_count; other++) {
                int *met = &meetings[heat->sources[side].index][heat->sources[other].index];
                most_met = other != side && ++*met > most_met ? *met : most_met;
            }
        }
    }
    for (int entrant = 0; entrant < count; entrant++) {
        assert_int_equal(played[entrant], shape.heats);
    }
    double even = shape.heats * (tree.bouts.items[0].side_count - 1.0) / (count - 1);
    assert_true(most_met <= ceil(even) + 2);
    bracket_free(&tree);
}

TEST(in_a_melee_all_play_equally_often_and_in_even_company) {
    rng chance = 1;
    for (int run = 0; run < 300; run++) {
        int heats = 1 + (int)rng_below(&chance, 6);
        int size = 3 + (int)rng_below(&chance, 10);
        check_heats(2 + (int)rng_below(&chance, MOST - 1),
                    (bracket_shape){FORMAT_MELEE, 1, .heats = heats, .heat_size = size});
    }
}

static void play_by_chance(bracket *tree, rng *chance) {
    for (size_t i = 0; i < tree->bouts.count; i++) {
        bout *own = &tree->bouts.items[i];
        own->is_void = rng_below(chance, 10) == 0;
        own->matches_played = !own->is_void;
        for (int side = 0; !own->is_void && side < own->side_count; side++) {
            own->tallies[side].score = (int64_t)rng_below(chance, 50);
        }
        bracket_settle(tree, i);
    }
}

TEST(whoever_is_disqualified_each_other_has_a_place_that_counts_those_above) {
    for (rng seed = 0; seed < 2000; seed++) {
        rng chance = seed;
        int count = 2 + (int)rng_below(&chance, 12);
        bracket_shape shape = {(bracket_format)(seed % FORMAT_COUNT), 1, 2, .heat_size = 4};
        shape.playoff = shape.format == FORMAT_ROUND_ROBIN ? 3 * (int)rng_below(&chance, 3) : 0;
        bracket tree;
        bracket_create(&tree, shape, count);
        int left = count;
        for (int entrant = 0; entrant < count && left > 2; entrant++) {
            tree.is_disqualified[entrant] = rng_below(&chance, 4) == 0;
            left -= tree.is_disqualified[entrant];
        }
        play_by_chance(&tree, &chance);
        assert_true(bracket_is_over(&tree));
        placing table[MOST];
        bracket_place(&tree, table);
        for (int i = 0; i < count; i++) {
            bool shares_place = i > 1 && table[i].place == table[i - 1].place;
            assert_int_equal(tree.is_disqualified[table[i].entrant], i >= left);
            assert_true(i >= left ? table[i].place == 0 : shares_place || table[i].place == i + 1);
        }
        bracket_free(&tree);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_but_the_winner_of_a_knock_out_lose_each_of_their_lives),
        cmocka_unit_test(in_a_round_robin_each_two_meet_once_and_nobody_twice_in_a_round),
        cmocka_unit_test(the_layouts_stay_as_they_are),
        cmocka_unit_test(a_bout_goes_by_wins_then_score_then_rounds_then_seed),
        cmocka_unit_test(equal_points_go_by_the_bouts_between_them_before_the_share),
        cmocka_unit_test(a_beaten_semi_finalist_among_five_is_third_at_once),
        cmocka_unit_test(in_a_melee_all_play_equally_often_and_in_even_company),
        cmocka_unit_test(whoever_is_disqualified_each_other_has_a_place_that_counts_those_above),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
