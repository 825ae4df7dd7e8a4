/* Sets up and steps classic games for the tests. */
#pragma once

#include "engine/classic/angles.h"
#include "engine/classic/classic.h"
#include "tests/unit/support/unit.h"

/* Directions, as frames and start positions give them. */
enum { EAST = 0, NORTH = 90, WEST = 180, SOUTH = 270 };

/* The default rules, with no tanks yet. */
static inline game_setup empty_battlefield(void) {
    return (game_setup){.battlefield = {.width = 800,
                                        .height = 600,
                                        .gun_cooling = 0.1,
                                        .inactivity_turns = 450,
                                        .sentry_border = 100},
                        .rounds = 1};
}

/* Adds a tank that is on a side of its own. */
static inline tank_setup *add_tank(game_setup *setup, double x, double y, double direction) {
    int seat = setup->seat_count++;
    setup->start_count = setup->seat_count;
    setup->tanks[seat] = (tank_setup){.side = seat, .start = {x, y, direction}};
    return &setup->tanks[seat];
}

static inline classic_game *begin_game(const game_setup *setup) {
    classic_game *game = classic_create(setup);
    classic_start_round(game);
    return game;
}

static inline int turn_of(const classic_game *game) {
    return classic_frame(game)->turn;
}

static inline const tank_state *tank_in(const classic_game *game, int seat) {
    return &classic_frame(game)->tanks[seat];
}

/* Afterwards the inboxes hold the last turn's news only. */
static inline void play_turns(classic_game *game, int count) {
    for (int i = 0; i < count; i++) {
        assert_false(classic_round_is_over(game));
        for (int seat = 0; seat < classic_frame(game)->tank_count; seat++) {
            robot_inbox_clear(classic_inbox(game, seat));
        }
        classic_play_turn(game);
    }
}

static inline void play_to_the_end(classic_game *game) {
    while (!classic_round_is_over(game)) {
        play_turns(game, 1);
    }
}

/* NULL if the last turn brought none. */
static inline const robot_event *news(classic_game *game, int seat, robot_event_type type) {
    const robot_inbox *inbox = classic_inbox(game, seat);
    for (size_t i = 0; i < inbox->events.count; i++) {
        if (inbox->events.items[i].type == type) {
            return &inbox->events.items[i];
        }
    }
    return NULL;
}

static inline robot_event play_until(classic_game *game, int seat, robot_event_type type) {
    const robot_event *event = NULL;
    while (event == NULL) {
        play_turns(game, 1);
        event = news(game, seat, type);
    }
    return *event;
}

static inline void order_motion(classic_game *game, int seat, robot_remainders remaining) {
    robot_orders orders = robot_idle_orders();
    orders.remaining = remaining;
    classic_set_orders(game, seat, &orders);
}

static inline void order_shot(classic_game *game, int seat, double power) {
    robot_orders orders = robot_idle_orders();
    orders.shot = (robot_shot){.requested = true, .power = power};
    classic_set_orders(game, seat, &orders);
}

static inline void cool_gun(classic_game *game, int seat) {
    while (tank_in(game, seat)->gun_heat > 0) {
        play_turns(game, 1);
    }
}

/* Fires, and plays on until the bullet has hit a tank. */
static inline robot_event land_shot(classic_game *game, int seat, double power) {
    cool_gun(game, seat);
    order_shot(game, seat, power);
    return play_until(game, seat, ROBOT_BULLET_HIT);
}

static inline void shoot_dead(classic_game *game, int seat, int victim) {
    while (tank_in(game, victim)->alive) {
        land_shot(game, seat, 3);
    }
}
