#include "tests/unit/support/skirmish.h"

#include "engine/classic/classic.h"
#include "engine/royale/royale.h"
#include "tests/unit/support/unit.h"

static bool chance(uint64_t *stream, double probability) {
    return unit_random(stream, 0, 1) < probability;
}

/* A small battlefield, so that tanks and bullets meet often. */
static game_setup setup_of(skirmish plan) {
    game_setup setup = {
        .battlefield = {.width = 400, .height = 400, .gun_cooling = 0.1, .inactivity_turns = 100},
        .rounds = 1,
        .seed = plan.seed,
        .seat_count = plan.tank_count,
    };
    for (int seat = 0; seat < plan.tank_count; seat++) {
        setup.tanks[seat] = (tank_setup){
            .side = seat, .traits.advanced = true, .start = {.x = NAN, .y = NAN, .direction = NAN}};
    }
    return setup;
}

static color random_color(uint64_t *stream) {
    return chance(stream, 0.9) ? COLOR_UNSET : COLOR_SET | (color)unit_random(stream, 0, 0x1000000);
}

static robot_orders random_orders(uint64_t *stream) {
    robot_orders orders = {.max_speed = ROBOT_MAX_SPEED, .max_turn_rad = ROBOT_MAX_TURN_RAD};
    orders.remaining.distance = unit_random(stream, -200, 200);
    orders.remaining.body_turn = unit_random(stream, -1, 1);
    orders.remaining.gun_turn = unit_random(stream, -1, 1);
    orders.remaining.radar_turn = unit_random(stream, -6, 6);
    orders.adjust_gun_for_body = chance(stream, 0.5);
    orders.adjust_radar_for_gun = chance(stream, 0.5);
    orders.adjust_radar_for_body = chance(stream, 0.5);
    orders.shot = (robot_shot){.requested = true, .power = unit_random(stream, 0.1, 3.5)};
    orders.colors[(int)unit_random(stream, 0, PART_COUNT)] = COLOR_SET;
    orders.colors[PART_BULLET] = random_color(stream);
    return orders;
}

static royale_intent random_intent(uint64_t *stream) {
    royale_intent intent = {0};
    intent.target_speed = unit_random(stream, -12, 12);
    intent.turn_rate = unit_random(stream, -12, 12);
    intent.gun_turn_rate = unit_random(stream, -25, 25);
    intent.radar_turn_rate = unit_random(stream, -60, 60);
    intent.firepower = unit_random(stream, 0.1, 3.5);
    intent.adjust_gun_for_body = chance(stream, 0.5);
    intent.adjust_radar_for_gun = chance(stream, 0.5);
    intent.adjust_radar_for_body = chance(stream, 0.5);
    intent.colors[PART_BULLET] = random_color(stream);
    return intent;
}

static void play_classic(skirmish plan, void (*on_frame)(void *, const frame *), void *context) {
    game_setup setup = setup_of(plan);
    classic_game *game = classic_create(&setup);
    classic_start_round(game);
    for (int turn = 1; turn <= plan.max_turns && !classic_round_is_over(game); turn++) {
        for (int seat = 0; seat < plan.tank_count; seat++) {
            robot_orders orders = random_orders(&plan.seed);
            robot_inbox_clear(classic_inbox(game, seat));
            if (chance(&plan.seed, 0.15)) {
                classic_set_orders(game, seat, &orders);
            }
        }
        classic_play_turn(game);
        on_frame(context, classic_frame(game));
    }
    classic_destroy(game);
}

static void play_royale(skirmish plan, void (*on_frame)(void *, const frame *), void *context) {
    game_setup setup = setup_of(plan);
    royale_game *game = royale_create(&setup);
    royale_start_round(game);
    for (int turn = 1; turn <= plan.max_turns && !royale_round_is_over(game); turn++) {
        for (int seat = 0; seat < plan.tank_count; seat++) {
            royale_intent intent = random_intent(&plan.seed);
            if (chance(&plan.seed, 0.15)) {
                royale_set_intent(game, seat, &intent);
            }
        }
        royale_play_turn(game);
        on_frame(context, royale_frame(game));
    }
    royale_destroy(game);
}

void skirmish_play(skirmish plan, void (*on_frame)(void *context, const frame *world),
                   void *context) {
    (plan.classic ? play_classic : play_royale)(plan, on_frame, context);
}
