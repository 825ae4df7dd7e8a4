/* Sets up and steps tank-royale games for the tests. */
#pragma once

#include "base/memory.h"
#include "engine/royale/royale.h"
#include "tests/unit/support/unit.h"

/* Every tank for itself, starting at random, under the default rules. */
static inline game_setup melee_setup(int seat_count, uint64_t seed) {
    game_setup setup = {
        .battlefield = {.width = 800, .height = 600, .gun_cooling = 0.1, .inactivity_turns = 450},
        .rounds = 1,
        .seed = seed,
        .seat_count = seat_count,
    };
    for (int seat = 0; seat < seat_count; seat++) {
        setup.tanks[seat] = (tank_setup){.side = seat, .start = {NAN, NAN, NAN}};
    }
    return setup;
}

/* A game after turn 1, the first moment at which intents count. Seats are processed in order. */
static inline royale_game *begin_game(const game_setup *setup) {
    int order[MAX_SEATS];
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        order[seat] = seat;
    }
    royale_game *game = royale_create(setup);
    royale_set_processing_order(game, order);
    royale_start_round(game);
    royale_play_turn(game);
    return game;
}

static inline void play_until(royale_game *game, int turn) {
    while (royale_frame(game)->turn < turn) {
        assert_false(royale_round_is_over(game));
        royale_play_turn(game);
    }
}

/* Returns the last turn. */
static inline int play_to_the_end(royale_game *game) {
    while (!royale_round_is_over(game)) {
        royale_play_turn(game);
    }
    return royale_frame(game)->turn;
}

static inline const tank_state *tank_in(const royale_game *game, int seat) {
    return &royale_frame(game)->tanks[seat];
}

static inline int count_events(const royale_game *game, event_type type, int seat) {
    const frame *world = royale_frame(game);
    int count = 0;
    for (size_t i = 0; i < world->event_count; i++) {
        count += world->events[i].type == type && world->events[i].seat == seat;
    }
    return count;
}
