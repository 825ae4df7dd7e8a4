/* The classic engine already speaks the robots' language, so this only passes calls on. */
#include "engine/classic/classic.h"
#include "play/referee.h"

static void *create(const referee_brief *brief) {
    return classic_create(brief->setup);
}

static void destroy(void *game) {
    classic_destroy(game);
}

static void start_round(void *game) {
    classic_start_round(game);
}

static void set_orders(void *game, int seat, const robot_orders *orders) {
    classic_set_orders(game, seat, orders);
}

static void play_turn(void *game) {
    classic_play_turn(game);
}

static robot_inbox *inbox(void *game, int seat) {
    return classic_inbox(game, seat);
}

static const frame *current_frame(const void *game) {
    return classic_frame(game);
}

static bool round_is_over(const void *game) {
    return classic_round_is_over(game);
}

static void drain(void *game, int seat) {
    classic_drain(game, seat);
}

static void eliminate(void *game, int seat) {
    classic_eliminate(game, seat);
}

static score round_score(const void *game, int seat) {
    return classic_round_score(game, seat);
}

const referee CLASSIC_REFEREE = {
    .has_sentries = true,
    .max_skipped_turns = 30,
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
    .score_card = score_round,
};
