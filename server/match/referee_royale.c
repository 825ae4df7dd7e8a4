/* The tank-royale engine, with a bridge at every seat. */
#include <stdlib.h>

#include "bridge/bridge.h"
#include "match/referee.h"

typedef struct {
    game_setup setup;
    royale_game *engine;
    bridge *bridges[MAX_SEATS];
    robot_orders outgoing[MAX_SEATS]; /* kept for their messages, until the turn is played */
} bridged_game;

static void *create(const game_setup *setup) {
    bridged_game *game = memory_new(1, sizeof *game);
    game->setup = *setup;
    game->engine = royale_create(setup);
    for (int seat = 0; seat < setup->seat_count; seat++) {
        game->bridges[seat] = bridge_create(setup, seat);
    }
    return game;
}

static void destroy(void *context) {
    bridged_game *game = context;
    for (int seat = 0; seat < game->setup.seat_count; seat++) {
        bridge_destroy(game->bridges[seat]);
    }
    royale_destroy(game->engine);
    free(game);
}

static void start_round(void *context) {
    bridged_game *game = context;
    royale_start_round(game->engine);
    for (int seat = 0; seat < game->setup.seat_count; seat++) {
        bridge_start_round(game->bridges[seat], royale_frame(game->engine));
        game->outgoing[seat].message_count = 0;
    }
}

static void set_orders(void *context, int seat, const robot_orders *orders) {
    bridged_game *game = context;
    bridge_set_orders(game->bridges[seat], orders);
    game->outgoing[seat] = *orders;
}

/* Serialized objects are too big for Tank Royale's own messages, so they bypass the engine. */
static void deliver_messages(bridged_game *game, int sender) {
    const tank_setup *setups = game->setup.tanks;
    const tank_state *tanks = royale_frame(game->engine)->tanks;
    for (int seat = 0; seat < game->setup.seat_count; seat++) {
        if (setups[seat].side == setups[sender].side && tanks[seat].alive && tanks[sender].alive) {
            robot_inbox_add_messages(bridge_inbox(game->bridges[seat]), seat, sender,
                                     &game->outgoing[sender]);
        }
    }
    game->outgoing[sender].message_count = 0;
}

static void play_turn(void *context) {
    bridged_game *game = context;
    const frame *world = royale_frame(game->engine);
    for (int seat = 0; seat < world->tank_count; seat++) {
        if (world->tanks[seat].alive) {
            royale_intent intent = bridge_next_intent(game->bridges[seat]);
            royale_set_intent(game->engine, seat, &intent);
        }
    }
    royale_play_turn(game->engine);
    world = royale_frame(game->engine);
    for (int seat = 0; seat < world->tank_count; seat++) {
        bridge_observe(game->bridges[seat], world, royale_round_is_over(game->engine));
        if (game->outgoing[seat].message_count > 0) {
            deliver_messages(game, seat);
        }
    }
}

static robot_inbox *inbox(void *context, int seat) {
    const bridged_game *game = context;
    return bridge_inbox(game->bridges[seat]);
}

static royale_game *engine_of(const void *context) {
    const bridged_game *game = context;
    return game->engine;
}

static const frame *current_frame(const void *context) {
    return royale_frame(engine_of(context));
}

static bool round_is_over(const void *context) {
    return royale_round_is_over(engine_of(context));
}

static void drain(void *context, int seat) {
    royale_drain(engine_of(context), seat);
}

static void eliminate(void *context, int seat) {
    royale_eliminate(engine_of(context), seat);
}

static score round_score(const void *context, int seat) {
    return royale_round_score(engine_of(context), seat);
}

const referee ROYALE_REFEREE = {
    .create = create,
    .destroy = destroy,
    .start_round = start_round,
    .set_orders = set_orders,
    .play_turn = play_turn,
    .inbox = inbox,
    .frame = current_frame,
    .round_is_over = round_is_over,
    .drain = drain,
    .eliminate = eliminate,
    .round_score = round_score,
    .score_card = royale_score_card,
};
