/* A classic robot's view of a tank-royale game, through the referee that joins the two. */
#include "support/unit.h"

#include "engine/classic/angles.h"
#include "engine/classic/motion.h"
#include "play/referee.h"

static const referee *const RULES = &ROYALE_REFEREE;

/* Two tanks, one turn into the round: the first turn obeys no orders. */
static void *start_with_traits(start_position first, start_position second, robot_traits traits) {
    game_setup setup = {
        .battlefield = {.width = 2000, .height = 2000, .gun_cooling = 3, .inactivity_turns = 10000},
        .rounds = 1,
        .seat_count = 2,
        .tanks = {{.side = 0, .start = first, .traits = traits}, {.side = 1, .start = second}},
    };
    void *game = RULES->create(&(referee_brief){.setup = &setup});
    RULES->start_round(game);
    RULES->play_turn(game);
    return game;
}

static void *start_duel(start_position first, start_position second) {
    return start_with_traits(first, second, (robot_traits){0});
}

static void *start_alone(double x, double y, double direction) {
    return start_duel((start_position){x, y, direction}, (start_position){1950, 1950, 0});
}

static const robot_status *status_of(void *game, int seat) {
    return &RULES->inbox(game, seat)->status;
}

static void play(void *game) {
    robot_inbox_clear(RULES->inbox(game, 0));
    robot_inbox_clear(RULES->inbox(game, 1));
    RULES->play_turn(game);
}

static void order(void *game, int seat, robot_remainders remaining) {
    robot_orders orders = robot_idle_orders();
    orders.remaining = remaining;
    RULES->set_orders(game, seat, &orders);
}

static void shoot(void *game, int seat, double power, int bullet_id) {
    robot_orders orders = robot_idle_orders();
    orders.shot = (robot_shot){.requested = true, .power = power, .bullet_id = bullet_id};
    RULES->set_orders(game, seat, &orders);
}

static const robot_event *find_event(void *game, int seat, robot_event_type type) {
    const robot_inbox *inbox = RULES->inbox(game, seat);
    for (size_t i = 0; i < inbox->events.count; i++) {
        if (inbox->events.items[i].type == type) {
            return &inbox->events.items[i];
        }
    }
    return NULL;
}

static robot_event event_of(void *game, int seat, robot_event_type type) {
    const robot_event *event = find_event(game, seat, type);
    assert_non_null(event);
    return event == NULL ? (robot_event){0} : *event;
}

static robot_event play_until(void *game, int seat, robot_event_type type) {
    for (int turn = 0; turn < 500 && find_event(game, seat, type) == NULL; turn++) {
        play(game);
    }
    return event_of(game, seat, type);
}

TEST(a_move_has_classics_speeds_and_ends_on_its_mark) {
    uint64_t stream = 1;
    for (int trial = 0; trial < 200; trial++) {
        double distance = unit_random(&stream, -400, 400);
        void *game = start_alone(1000, 1000, 0);
        order(game, 0, (robot_remainders){.distance = distance});
        robot_orders model = robot_idle_orders();
        model.remaining.distance = distance;
        bool overshooting = false;
        for (double velocity = 0; model.remaining.distance != 0;) {
            velocity = motion_next_velocity(&model, velocity);
            motion_advance(&model, velocity, &overshooting);
            play(game);
            assert_near(status_of(game, 0)->velocity, velocity, 1e-9);
        }
        assert_near(status_of(game, 0)->remaining.distance, 0, 1e-9);
        assert_near(status_of(game, 0)->x, 1000 + distance, 1e-9);
        RULES->destroy(game);
    }
}

TEST(reversing_at_full_speed_brakes_by_two) {
    static const double SPEEDS[] = {6, 4, 2, 0, -1, -2};
    void *game = start_alone(1000, 1000, 0);
    order(game, 0, (robot_remainders){.distance = INFINITY});
    for (int turn = 0; turn < 10; turn++) {
        play(game);
    }
    order(game, 0, (robot_remainders){.distance = -100});
    for (size_t i = 0; i < COUNT_OF(SPEEDS); i++) {
        play(game);
        assert_near(status_of(game, 0)->velocity, SPEEDS[i], 0);
    }
    RULES->destroy(game);
}

static bool is_at_rest(const robot_status *status) {
    const robot_remainders *left = &status->remaining;
    return left->distance == 0 && left->body_turn == 0 && left->gun_turn == 0 &&
           left->radar_turn == 0;
}

TEST(every_turn_is_made_in_full_whatever_the_flags_and_the_speed) {
    uint64_t stream = 2;
    for (int flags = 0; flags < 160; flags++) {
        robot_orders orders = robot_idle_orders();
        robot_remainders *asked = &orders.remaining;
        *asked = (robot_remainders){unit_random(&stream, -300, 300), unit_random(&stream, -4, 4),
                                    unit_random(&stream, -4, 4), unit_random(&stream, -4, 4)};
        orders.adjust_gun_for_body = flags & 1;
        orders.adjust_radar_for_gun = orders.adjust_radar_for_body = flags & 2;
        void *game = start_alone(1000, 1000, 90);
        RULES->set_orders(game, 0, &orders);
        for (int turn = 0; turn < 200; turn++) {
            play(game);
        }
        const robot_status *status = status_of(game, 0);
        double gun = asked->gun_turn + (flags & 1 ? 0 : asked->body_turn);
        double radar = asked->radar_turn + (flags & 2 ? 0 : gun);
        assert_true(is_at_rest(status));
        assert_near(classic_relative(status->heading - asked->body_turn), 0, 1e-9);
        assert_near(classic_relative(status->gun_heading - gun), 0, 1e-9);
        assert_near(classic_relative(status->radar_heading - radar), 0, 1e-9);
        RULES->destroy(game);
    }
}

TEST(a_turn_that_ends_near_a_compass_point_ends_on_it) {
    void *game = start_alone(1000, 1000, 33.3);
    order(game, 0, (robot_remainders){.body_turn = classic_radians(33.3) + 3e-6});
    for (int turn = 0; turn < 4; turn++) {
        play(game);
    }
    assert_near(status_of(game, 0)->heading, M_PI / 2, 0);
    RULES->destroy(game);
}

TEST(each_wall_has_its_bearing_and_every_push_is_reported) {
    static const struct {
        start_position start;
        double distance, bearing_degrees;
    } CASES[] = {
        {{40, 500, 180}, 100, 0},  {{40, 500, 10}, -100, -170}, {{1960, 500, 30}, 100, 30},
        {{500, 40, 300}, 100, 30}, {{500, 1960, 70}, 100, -20},
    };
    for (size_t trial = 0; trial < 2 * COUNT_OF(CASES); trial++) {
        size_t i = trial / 2;
        robot_traits traits = {.advanced = trial % 2};
        void *game = start_with_traits(CASES[i].start, (start_position){1000, 1000, 0}, traits);
        order(game, 0, (robot_remainders){.distance = CASES[i].distance});
        robot_event hit = play_until(game, 0, ROBOT_HIT_WALL);
        assert_near(classic_degrees(hit.bearing), CASES[i].bearing_degrees, 1e-9);
        assert_true(is_at_rest(status_of(game, 0)));

        /* One that was stopped short has a few units to go. */
        order(game, 0, (robot_remainders){.distance = CASES[i].distance});
        play(game);
        if (!traits.advanced) {
            play_until(game, 0, ROBOT_HIT_WALL);
        }
        assert_non_null(find_event(game, 0, ROBOT_HIT_WALL));
        RULES->destroy(game);
    }
}

TEST(only_an_advanced_robot_pays_for_a_wall) {
    for (int advanced = 0; advanced <= 1; advanced++) {
        void *game =
            start_with_traits((start_position){200, 500, 180}, (start_position){1000, 1000, 0},
                              (robot_traits){.advanced = advanced});
        order(game, 0, (robot_remainders){.distance = 1000});
        play_until(game, 0, ROBOT_HIT_WALL);
        assert_true(is_at_rest(status_of(game, 0)));
        assert_near(status_of(game, 0)->energy, advanced ? 97 : 100, 1e-9);
        assert_near(status_of(game, 0)->x, advanced ? 18 : 20, 1e-9);
        RULES->destroy(game);
    }
}

TEST(a_wall_that_classics_earlier_turn_would_miss_is_not_hit) {
    void *game = start_alone(18.01, 500, 92);
    order(game, 0, (robot_remainders){.distance = 50, .body_turn = classic_radians(5)});
    for (int turn = 0; turn < 20; turn++) {
        play(game);
        assert_null(find_event(game, 0, ROBOT_HIT_WALL));
    }
    assert_true(is_at_rest(status_of(game, 0)));
    assert_near(status_of(game, 0)->y, 500 + 50 * sin(classic_radians(87)), 1e-9);
    RULES->destroy(game);
}

TEST(only_the_rammer_is_at_fault_and_loses_its_distance) {
    void *game = start_duel((start_position){500, 500, 0}, (start_position){600, 500, 0});
    order(game, 0, (robot_remainders){.distance = 500});
    robot_orders crawl = robot_idle_orders();
    crawl.remaining.distance = 100;
    crawl.max_speed = 1;
    RULES->set_orders(game, 1, &crawl);
    assert_true(play_until(game, 0, ROBOT_HIT_ROBOT).at_fault);
    assert_true(is_at_rest(status_of(game, 0)));
    assert_false(event_of(game, 1, ROBOT_HIT_ROBOT).at_fault);
    assert_near(status_of(game, 1)->x + status_of(game, 1)->remaining.distance, 700, 1e-9);
    RULES->destroy(game);
}

TEST(a_hit_and_its_energy_are_told_together_on_classics_turn) {
    void *game = start_duel((start_position){500, 500, 0}, (start_position){695, 500, 90});
    shoot(game, 0, 2, 77);
    int fired = status_of(game, 0)->time;
    while (find_event(game, 0, ROBOT_BULLET_HIT) == NULL) {
        assert_near(status_of(game, 1)->energy, 100, 0);
        play(game);
    }
    assert_int_equal(status_of(game, 0)->time - fired, 13); /* 177 units at 14 a turn */
    assert_int_equal(event_of(game, 0, ROBOT_BULLET_HIT).bullet.id, 77);
    assert_near(status_of(game, 0)->energy, 104, 0);
    assert_near(status_of(game, 1)->energy, 90, 0);
    assert_near(event_of(game, 1, ROBOT_HIT_BY_BULLET).bearing, -M_PI / 2, 1e-12);
    RULES->destroy(game);
}

TEST(a_robot_can_fire_its_last_energy) {
    void *game = start_alone(1000, 1000, 180);
    while (status_of(game, 0)->energy > 0 && status_of(game, 0)->time < 100) {
        if (status_of(game, 0)->gun_heat == 0) {
            shoot(game, 0, fmin(3, status_of(game, 0)->energy), 1);
        }
        play(game);
    }
    const frame *world = RULES->frame(game);
    assert_near(status_of(game, 0)->energy, 0, 0);
    assert_true(world->tanks[0].alive);
    assert_int_equal(world->events[0].type, EVENT_BULLET_FIRED);
    assert_near(world->events[0].bullet.power, 1, 1e-6);
    RULES->destroy(game);
}

TEST(the_end_of_a_round_holds_nothing_back) {
    void *game = start_duel((start_position){500, 500, 0}, (start_position){700, 500, 90});
    RULES->drain(game, 1);
    shoot(game, 0, 1, 1);
    play_until(game, 0, ROBOT_WON);
    assert_int_equal(status_of(game, 0)->fate, ROBOT_HALTED_WINNER);
    assert_int_equal(status_of(game, 0)->others, 0);
    assert_non_null(find_event(game, 0, ROBOT_BULLET_HIT));
    assert_non_null(find_event(game, 0, ROBOT_OTHER_DIED));
    assert_int_equal(status_of(game, 1)->fate, ROBOT_DEAD);
    assert_non_null(find_event(game, 1, ROBOT_DIED));
    assert_non_null(find_event(game, 1, ROBOT_ROUND_ENDED));
    RULES->destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_has_classics_speeds_and_ends_on_its_mark),
        cmocka_unit_test(reversing_at_full_speed_brakes_by_two),
        cmocka_unit_test(every_turn_is_made_in_full_whatever_the_flags_and_the_speed),
        cmocka_unit_test(a_turn_that_ends_near_a_compass_point_ends_on_it),
        cmocka_unit_test(each_wall_has_its_bearing_and_every_push_is_reported),
        cmocka_unit_test(only_an_advanced_robot_pays_for_a_wall),
        cmocka_unit_test(a_wall_that_classics_earlier_turn_would_miss_is_not_hit),
        cmocka_unit_test(only_the_rammer_is_at_fault_and_loses_its_distance),
        cmocka_unit_test(a_hit_and_its_energy_are_told_together_on_classics_turn),
        cmocka_unit_test(a_robot_can_fire_its_last_energy),
        cmocka_unit_test(the_end_of_a_round_holds_nothing_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
