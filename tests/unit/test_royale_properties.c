/* What holds in every tank-royale game, checked on games with random intents. */
#include <float.h>

#include "tests/unit/support/royale_games.h"

typedef void frame_check(const game_setup *setup, const frame *world, void *context);

static bool toss(uint64_t *stream) {
    return unit_random(stream, 0, 1) < 0.5;
}

/* `scale` 1 reaches a little past every limit. */
static royale_intent random_intent(uint64_t *stream, double scale) {
    royale_intent intent = {0};
    intent.target_speed = unit_random(stream, -10, 10) * scale;
    intent.turn_rate = unit_random(stream, -12, 12) * scale;
    intent.gun_turn_rate = unit_random(stream, -24, 24) * scale;
    intent.radar_turn_rate = toss(stream) ? unit_random(stream, -50, 50) * scale : 0;
    intent.firepower = unit_random(stream, -1, 4) * scale;
    intent.adjust_gun_for_body = toss(stream);
    intent.adjust_radar_for_gun = toss(stream);
    intent.adjust_radar_for_body = toss(stream);
    intent.rescan = toss(stream);
    intent.fire_assist = toss(stream);
    return intent;
}

static void check_scores(const royale_game *game, int seat_count) {
    double best = 0;
    for (int seat = 0; seat < seat_count; seat++) {
        score points = royale_round_score(game, seat);
        best = fmax(best, score_total(&points));
    }
    assert_true(isfinite(best));
    for (int seat = 0; seat < seat_count; seat++) {
        score points = royale_round_score(game, seat);
        assert_in_range(points.firsts + points.seconds + points.thirds, 0, 1);
        assert_int_equal(count_events(game, EVENT_ROUND_WON, seat), points.firsts);
        assert_false(points.firsts == 1 && score_total(&points) < best - 1e-9);
    }
}

static void play_at_random(const game_setup *setup, double scale, frame_check *check,
                           void *context) {
    uint64_t stream = 1;
    royale_game *game = royale_create(setup);
    for (int round = 1; round <= setup->rounds; round++) {
        royale_start_round(game);
        check(setup, royale_frame(game), context);
        while (!royale_round_is_over(game)) {
            for (int seat = 0; seat < setup->seat_count; seat++) {
                if (unit_random(&stream, 0, 1) < 0.1) {
                    royale_intent intent = random_intent(&stream, scale);
                    royale_set_intent(game, seat, &intent);
                }
            }
            royale_play_turn(game);
            check(setup, royale_frame(game), context);
        }
        check_scores(game, setup->seat_count);
    }
    royale_destroy(game);
}

static bool is_in(double value, double low, double high) {
    return value >= low - 1e-9 && value <= high + 1e-9;
}

static bool is_direction(double angle) {
    return angle >= 0 && angle < 360;
}

static void check_tank(const battlefield_rules *battlefield, const tank_state *tank) {
    assert_true(is_in(tank->x, 18, battlefield->width - 18) &&
                is_in(tank->y, 18, battlefield->height - 18));
    assert_true(is_direction(tank->direction) && is_direction(tank->gun_direction) &&
                is_direction(tank->radar_direction));
    assert_true(is_in(tank->speed, -8, 8) && is_in(tank->radar_sweep, -75, 75));
    assert_true(is_in(tank->gun_heat, 0, 3));
    assert_int_equal(tank->alive, tank->energy >= 0);
}

/* What the events so far say the world should hold. */
typedef struct {
    tank_state before[MAX_SEATS];
    seat_set dead;
    int bullets_fired;
} history;

static void check_events(const frame *world, history *past) {
    for (size_t i = 0; i < world->event_count; i++) {
        const frame_event *event = &world->events[i];
        if (event->type == EVENT_BULLET_FIRED) {
            assert_int_equal(event->bullet.id, ++past->bullets_fired);
            assert_true(past->before[event->seat].alive);
        } else if (event->type == EVENT_TANK_DIED) {
            assert_false(past->dead & seat_bit(event->seat));
            past->dead |= seat_bit(event->seat);
        } else if (event->type == EVENT_SCANNED || event->type == EVENT_BULLET_HIT_TANK) {
            assert_true(event->other != event->seat && past->before[event->other].alive);
        }
    }
}

static void check_invariants(const game_setup *setup, const frame *world, void *context) {
    history *past = context;
    if (world->turn == 0) {
        *past = (history){0};
    }
    assert_in_range(world->turn, 0, 20000);
    check_events(world, past);
    for (int seat = 0; seat < world->tank_count; seat++) {
        const tank_state *tank = &world->tanks[seat];
        const tank_state *before = &past->before[seat];
        check_tank(&setup->battlefield, tank);
        assert_int_equal(tank->alive, !(past->dead & seat_bit(seat)));
        if (world->turn > 1) {
            double moved = hypot(tank->x - before->x, tank->y - before->y);
            assert_true(is_in(moved, 0, before->alive ? 8 : 0));
            assert_true(before->alive || tank->energy == before->energy);
        }
        past->before[seat] = *tank;
    }
    for (size_t i = 0; i < world->bullet_count; i++) {
        const bullet_state *bullet = &world->bullets[i];
        assert_true(is_direction(bullet->direction));
        assert_true(i == 0 || bullet->id > world->bullets[i - 1].id);
        assert_true(is_in(bullet->x, 0, setup->battlefield.width) &&
                    is_in(bullet->y, 0, setup->battlefield.height) && is_in(bullet->power, 0.1, 3));
    }
}

TEST(random_games_keep_the_invariants_and_end) {
    for (int seed = 0; seed < 60; seed++) {
        game_setup setup = melee_setup(2 + seed % 7, seed);
        setup.battlefield.width = 400 + 13 * seed;
        setup.rounds = 2;
        for (int seat = 0; seat < setup.seat_count; seat++) {
            setup.tanks[seat].side = seed % 3 == 1 ? seat / 2 : seat;
            setup.tanks[seat].traits.droid = (seed + seat) % 5 == 0;
        }
        play_at_random(&setup, 1, check_invariants, &(history){0});
    }
}

TEST(huge_and_tiny_intents_are_harmless) {
    game_setup setup = melee_setup(4, 1);
    play_at_random(&setup, DBL_MAX / 100, check_invariants, &(history){0});
    play_at_random(&setup, DBL_MIN, check_invariants, &(history){0});
}

static game_setup crowd_setup(uint64_t seed) {
    game_setup setup = melee_setup(MAX_SEATS, seed);
    setup.battlefield.width = setup.battlefield.height = 400;
    return setup;
}

TEST(a_full_house_plays_in_the_smallest_battlefield) {
    game_setup setup = crowd_setup(1);
    setup.rounds = 2;
    play_at_random(&setup, 1, check_invariants, &(history){0});
}

TEST(a_full_house_can_start_on_one_spot) {
    game_setup setup = crowd_setup(1);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        setup.tanks[seat].start = (start_position){200, 200, 0};
    }
    play_at_random(&setup, 1, check_invariants, &(history){0});
}

TEST(random_starts_never_touch) {
    for (uint64_t seed = 0; seed < 50; seed++) {
        game_setup setup = crowd_setup(seed);
        royale_game *game = begin_game(&setup);
        assert_int_equal(royale_frame(game)->event_count, 0);
        royale_destroy(game);
    }
}

TEST(fixing_part_of_one_start_changes_nothing_else) {
    game_setup setup = melee_setup(2, 5);
    royale_game *loose = begin_game(&setup);
    setup.tanks[0].start.direction = 45;
    royale_game *fixed = begin_game(&setup);
    assert_near(tank_in(fixed, 0)->gun_direction, 45, 0);
    assert_near(tank_in(fixed, 0)->x, tank_in(loose, 0)->x, 0);
    assert_near(tank_in(fixed, 1)->direction, tank_in(loose, 1)->direction, 0);
    royale_destroy(loose);
    royale_destroy(fixed);
}

/* The order breaks ties, so no seat may be favoured. It shows in who fires bullet 1. */
TEST(the_processing_order_favours_no_seat) {
    int times_first[3] = {0};
    for (uint64_t seed = 0; seed < 900; seed++) {
        game_setup setup = melee_setup(3, seed);
        setup.battlefield.gun_cooling = 3;
        royale_game *game = royale_create(&setup);
        royale_start_round(game);
        royale_play_turn(game);
        for (int seat = 0; seat < 3; seat++) {
            royale_set_intent(game, seat, &(royale_intent){.firepower = 1});
        }
        royale_play_turn(game);
        times_first[royale_frame(game)->events[0].seat]++;
        royale_destroy(game);
    }
    for (int seat = 0; seat < 3; seat++) {
        assert_in_range(times_first[seat], 250, 350);
    }
}

typedef struct {
    double grain; /* numbers are rounded to this first; 0 keeps every bit */
    uint64_t value;
} game_hash;

/* FNV-1a, a word at a time. */
static void hash_numbers(game_hash *hash, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t word = 0;
        if (hash->grain > 0) {
            word = (uint64_t)llround(numbers[i] / hash->grain);
        } else {
            memcpy(&word, &numbers[i], sizeof word);
        }
        hash->value = (hash->value ^ word ^ (word >> 32)) * UINT64_C(0x100000001B3);
    }
}

static void hash_frame(const game_setup *setup, const frame *world, void *hash) {
    for (int seat = 0; seat < setup->seat_count; seat++) {
        const tank_state *tank = &world->tanks[seat];
        double numbers[] = {
            tank->x,     tank->y,      tank->direction, tank->gun_direction, tank->radar_direction,
            tank->speed, tank->energy, tank->gun_heat};
        hash_numbers(hash, numbers, COUNT_OF(numbers));
    }
    for (size_t i = 0; i < world->bullet_count; i++) {
        const bullet_state *bullet = &world->bullets[i];
        hash_numbers(hash, (double[]){bullet->id, bullet->owner, bullet->x, bullet->y}, 4);
    }
    for (size_t i = 0; i < world->event_count; i++) {
        const frame_event *event = &world->events[i];
        hash_numbers(hash, (double[]){event->type, event->seat, event->other}, 3);
    }
}

static uint64_t hash_of_game(uint64_t seed, double grain) {
    game_setup setup = melee_setup(4, seed);
    setup.rounds = 2;
    game_hash hash = {grain, UINT64_C(0xCBF29CE484222325)};
    play_at_random(&setup, 1, hash_frame, &hash);
    return hash.value;
}

TEST(a_seed_gives_the_same_game_to_the_last_bit) {
    assert_int_equal(hash_of_game(7, 0), hash_of_game(7, 0));
    assert_int_not_equal(hash_of_game(7, 0), hash_of_game(8, 0));
}

/*
 * If this changes, users' seeds no longer give the games they gave. It is rounded because sines
 * may differ in their last bit between C libraries.
 */
TEST(a_seed_gives_the_game_it_always_gave) {
    assert_int_equal(hash_of_game(7, 1e-3), UINT64_C(0x931EDC6E9620454B));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_games_keep_the_invariants_and_end),
        cmocka_unit_test(huge_and_tiny_intents_are_harmless),
        cmocka_unit_test(a_full_house_plays_in_the_smallest_battlefield),
        cmocka_unit_test(a_full_house_can_start_on_one_spot),
        cmocka_unit_test(random_starts_never_touch),
        cmocka_unit_test(fixing_part_of_one_start_changes_nothing_else),
        cmocka_unit_test(the_processing_order_favours_no_seat),
        cmocka_unit_test(a_seed_gives_the_same_game_to_the_last_bit),
        cmocka_unit_test(a_seed_gives_the_game_it_always_gave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
