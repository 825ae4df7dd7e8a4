/* Whatever a host sends, the engines get only values that they can take. */
#include "support/unit.h"

#include "hosts/replies.h"
#include "play/referee.h"

/* clang-format off */
static const double HONEST_ORDERS[] = {
    REPLY_ORDERS,
    100, -1, INFINITY, NAN,  /* remainders */
    8, 0.1,                  /* caps */
    1, 0, 1, 0,              /* flags */
    2.5, 7, 1, 1.5,          /* the shot */
    0xFF0000, -1, -1, -1, 0, /* colours */
    1, 1, 6, 5,              /* one message: its recipients and its size */
};
/* clang-format on */

enum { ORDER_FIELDS = COUNT_OF(HONEST_ORDERS) };

static robot_reply reply;

static bool decode(const double *numbers, size_t count) {
    return reply_decode(&(host_reply){numbers, count, bytes_of_text("hello"), 0}, &reply);
}

TEST(honest_orders_are_read_in_full) {
    assert_true(decode(HONEST_ORDERS, ORDER_FIELDS));
    const robot_orders *orders = &reply.orders;
    assert_true(orders->remaining.distance == 100 && isinf(orders->remaining.gun_turn));
    assert_true(isnan(orders->remaining.radar_turn));
    assert_true(orders->adjust_gun_for_body && !orders->adjust_radar_for_gun);
    assert_true(orders->shot.requested && orders->shot.bullet_id == 7);
    assert_int_equal(orders->colors[PART_BODY], COLOR_SET | 0xFF0000);
    assert_int_equal(orders->colors[PART_TURRET], COLOR_UNSET);
    assert_int_equal(orders->colors[PART_SCAN], COLOR_SET);
    assert_true(orders->messages[0].recipients == (seat_bit(32) | 6));
    assert_memory_equal(orders->messages[0].content.data, "hello", 5);
}

TEST(a_reply_of_any_other_length_is_refused) {
    double longer[ORDER_FIELDS + 1] = {0};
    memcpy(longer, HONEST_ORDERS, sizeof HONEST_ORDERS);
    for (size_t count = 0; count <= COUNT_OF(longer); count++) {
        assert_int_equal(decode(longer, count), count == ORDER_FIELDS);
    }
}

/* Plays one turn of the orders, in a game that goes on from call to call. */
static void assert_playable(const referee *rules, void *game, const robot_orders *orders) {
    if (rules->frame(game)->round == 0 || rules->round_is_over(game)) {
        rules->start_round(game);
    }
    double energy = rules->frame(game)->tanks[0].energy;
    rules->set_orders(game, 0, orders);
    rules->play_turn(game);
    robot_inbox_clear(rules->inbox(game, 0));
    robot_inbox_clear(rules->inbox(game, 1));

    const tank_state *tank = &rules->frame(game)->tanks[0];
    assert_true(isfinite(tank->x + tank->y + tank->direction + tank->gun_direction +
                         tank->radar_direction + tank->gun_heat));
    assert_true(fabs(tank->speed) <= 8 && fabs(tank->turn_rate) <= 10 + 1e-9);
    assert_true(fabs(tank->energy - energy) <= 9);
}

static void play_forgeries(const referee *rules) {
    static const double NASTY[] = {NAN, INFINITY, -INFINITY, -1, 0, 0.5, 3, 6, 9, 1e18, -1e300};
    game_setup setup = {
        .battlefield = {.width = 400, .height = 400, .gun_cooling = 0.1, .inactivity_turns = 450},
        .seat_count = 2,
        .tanks = {{.side = 0, .start = {NAN, NAN, NAN}}, {.side = 1, .start = {NAN, NAN, NAN}}},
    };
    void *game = rules->create(&(referee_brief){.setup = &setup});
    uint64_t stream = 3;
    int accepted = 0;
    for (int trial = 0; trial < 20000; trial++) {
        double forged[ORDER_FIELDS];
        memcpy(forged, HONEST_ORDERS, sizeof forged);
        for (int change = 0; change <= trial % 3; change++) {
            size_t field = (size_t)unit_random(&stream, 0, ORDER_FIELDS);
            forged[field] = NASTY[(size_t)unit_random(&stream, 0, 11)];
        }
        if (decode(forged, ORDER_FIELDS)) {
            assert_playable(rules, game, &reply.orders);
            accepted++;
        }
    }
    assert_in_range(accepted, 1000, 19000);
    rules->destroy(game);
}

TEST(forged_orders_are_refused_or_harmless) {
    play_forgeries(&CLASSIC_REFEREE);
    play_forgeries(&ROYALE_REFEREE);
}

TEST(a_reason_is_cut_short_and_made_text) {
    uint8_t noise[2000];
    memset(noise, 0xFF, sizeof noise);
    const double numbers[] = {REPLY_BROKEN, sizeof noise};
    assert_true(reply_decode(&(host_reply){numbers, 2, {noise, sizeof noise}, 0}, &reply));
    assert_int_equal(strspn(reply.reason, "?"), sizeof reply.reason - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(honest_orders_are_read_in_full),
        cmocka_unit_test(a_reply_of_any_other_length_is_refused),
        cmocka_unit_test(forged_orders_are_refused_or_harmless),
        cmocka_unit_test(a_reason_is_cut_short_and_made_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
