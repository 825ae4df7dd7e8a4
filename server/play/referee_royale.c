/* The tank-royale engine, with a bridge at every classic robot's seat. */
#include <stdlib.h>

#include "play/bridged_robots.h"

typedef struct {
    bridged_robots robots;
    royale_game *engine;
} bridged_game;

static void *create(const referee_brief *brief) {
    bridged_game *game = memory_new(1, sizeof *game);
    bridged_robots_init(&game->robots, brief->setup);
    game->engine = royale_create(brief->setup);
    return game;
}

static void destroy(void *context) {
    bridged_game *game = context;
    bridged_robots_free(&game->robots);
    royale_destroy(game->engine);
    free(game);
}

static void start_round(void *context) {
    bridged_game *game = context;
    royale_start_round(game->engine);
    for (int seat = 0; seat < game->robots.setup.seat_count; seat++) {
        bridged_robots_start_round(&game->robots, seat, royale_frame(game->engine));
    }
}

static void set_intent(void *context, int seat, const royale_intent *intent) {
    bridged_game *game = context;
    royale_set_intent(game->engine, seat, intent);
}

static void play_turn(void *context) {
    bridged_game *game = context;
    const frame *world = royale_frame(game->engine);
    for (int seat = 0; seat < world->tank_count; seat++) {
        if (world->tanks[seat].alive && game->robots.bridges[seat] != NULL) {
            royale_intent intent = bridge_next_intent(game->robots.bridges[seat]);
            royale_set_intent(game->engine, seat, &intent);
        }
    }
    royale_play_turn(game->engine);
    bridged_robots_observe(&game->robots, royale_frame(game->engine),
                           royale_round_is_over(game->engine));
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
    .set_orders = bridged_robots_set_orders,
    .set_intent = set_intent,
    .play_turn = play_turn,
    .inbox = bridged_robots_inbox,
    .frame = current_frame,
    .round_is_over = round_is_over,
    .drain = drain,
    .eliminate = eliminate,
    .round_score = round_score,
    .score_card = royale_score_card,
};
