/* Frames and scores are what the server tells its controller, and the bridges work from those. */
#include "play/referee_arena.h"

#include <stdlib.h>
#include <string.h>

#include "play/bridged_robots.h"
#include "wire/intent.h"
#include "wire/tick_reader.h"

typedef struct {
    bridged_robots robots;
    arena_game outside;
    tick_reader ticks;
    seat_set abandoned; /* native bots that have forfeited */
    bool round_is_over, turn_was_missed;
    score_card totals[MAX_SEATS]; /* a side's are at its first seat, as are its round_scores */
    score round_scores[MAX_SEATS];
    bool is_sound;
    failure why;
} arena_referee;

static void *create(const referee_brief *brief) {
    arena_venue *venue = brief->venue;
    arena_referee *game = memory_new(1, sizeof *game);
    bridged_robots_init(&game->robots, brief->setup);
    game->outside = (arena_game){.game = brief->description, .stop = brief->stop};
    game->is_sound = arena_game_begin(&game->outside, &venue->address, &game->why);
    game->ticks.seat_count = brief->setup->seat_count;
    memcpy(game->ticks.ids, game->outside.ids, sizeof game->ticks.ids);
    memcpy(venue->version, game->outside.version, sizeof venue->version);
    return game;
}

static void destroy(void *context) {
    arena_referee *game = context;
    arena_game_end(&game->outside);
    tick_reader_free(&game->ticks);
    bridged_robots_free(&game->robots);
    free(game);
}

/* Leaves the message on the link. */
static bool read_tick(arena_referee *game, int turn) {
    const json_t *tick = game->is_sound
                             ? arena_game_await(&game->outside, "TickEventForObserver", &game->why)
                             : NULL;
    game->is_sound = tick != NULL && tick_read_for_observer(&game->ticks, tick, &game->why) &&
                     (game->ticks.view.turn == turn ||
                      FAIL(&game->why, FAILURE_SYSTEM, "the arena sent turn %d in place of %d",
                           game->ticks.view.turn, turn));
    return game->is_sound;
}

/* No tank moves on turn 1, so its tick also stands for turn 0. */
static void start_round(void *context) {
    arena_referee *game = context;
    game->round_is_over = false;
    if (read_tick(game, 1)) {
        game->ticks.view.turn = 0;
        for (int seat = 0; seat < game->ticks.seat_count; seat++) {
            bridged_robots_start_round(&game->robots, seat, &game->ticks.view);
        }
    }
}

static void set_intent(void *context, int seat, const royale_intent *intent) {
    arena_referee *game = context;
    if (game->ticks.view.turn > 0) {
        link_send(game->outside.bots[seat], wire_intent(intent));
    }
}

static void send_intents(arena_referee *game) {
    for (int seat = 0; seat < game->ticks.seat_count; seat++) {
        bridge *link = game->robots.bridges[seat];
        if (!game->ticks.tanks[seat].alive) {
            continue; /* an intent from a dead bot would make the server play early */
        }
        if (link != NULL && game->turn_was_missed) {
            bridge_miss_turn(link);
        } else if (link != NULL || (game->abandoned & seat_bit(seat))) {
            royale_intent intent = link == NULL ? (royale_intent){0} : bridge_next_intent(link);
            set_intent(game, seat, &intent);
        }
    }
}

/* A team's row has the id that we gave the team, and may share it with a lone bot's. */
static int first_seat_of(const arena_referee *game, const json_t *row) {
    if (!json_is_true(json_object_get(row, "isTeam"))) {
        return tick_reader_seat(&game->ticks, row, "id");
    }
    for (int seat = 0; seat < game->ticks.seat_count; seat++) {
        if (game->robots.setup.tanks[seat].side + 1 == json_integer_value(json_field(row, "id"))) {
            return seat;
        }
    }
    return -1;
}

static void read_results(arena_referee *game) {
    const json_t *ended =
        arena_game_await(&game->outside, "RoundEndedEventForObserver", &game->why);
    const json_t *rows = json_object_get(ended, "results");
    game->is_sound = ended != NULL;
    memset(game->round_scores, 0, sizeof game->round_scores);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        int seat = first_seat_of(game, json_array_get(rows, i));
        if (seat >= 0) {
            score_card total = wire_read_results(json_array_get(rows, i));
            game->round_scores[seat] = bridged_robots_score_between(&game->totals[seat], &total);
            game->totals[seat] = total;
        }
        if (seat >= 0 && game->round_scores[seat].firsts > 0) {
            tick_reader_add_event(&game->ticks,
                                  (frame_event){.type = EVENT_ROUND_WON, .seat = seat});
        }
    }
    json_decref(link_receive(game->outside.controller, 0));
}

static void play_turn(void *context) {
    arena_referee *game = context;
    const frame *world = &game->ticks.view;
    game->turn_was_missed = world->turn > 0 && arena_game_peek(&game->outside) != NULL;
    send_intents(game);
    if (!read_tick(game, world->turn + 1)) {
        return;
    }
    json_decref(link_receive(game->outside.controller, 0));
    game->round_is_over = royale_is_decided(&game->robots.setup, world->tanks, world->bullet_count);
    if (game->round_is_over) {
        read_results(game);
    }
    bridged_robots_observe(&game->robots, world, game->round_is_over);
}

static const frame *current_frame(const void *context) {
    return &((const arena_referee *)context)->ticks.view;
}

static bool round_is_over(const void *context) {
    return ((const arena_referee *)context)->round_is_over;
}

static void eliminate(void *context, int seat) {
    arena_referee *game = context;
    game->abandoned |= seat_bit(seat);
    bridged_robots_stand_still(game, seat);
}

static score round_score(const void *context, int seat) {
    return ((const arena_referee *)context)->round_scores[seat];
}

static bool is_sound(const void *context, failure *why) {
    const arena_referee *game = context;
    if (!game->is_sound) {
        *why = game->why;
    }
    return game->is_sound;
}

static bool turn_was_missed(const void *context) {
    return ((const arena_referee *)context)->turn_was_missed;
}

const referee ARENA_REFEREE = {
    .create = create,
    .destroy = destroy,
    .start_round = start_round,
    .set_orders = bridged_robots_set_orders,
    .set_intent = set_intent,
    .play_turn = play_turn,
    .inbox = bridged_robots_inbox,
    .frame = current_frame,
    .round_is_over = round_is_over,
    .drain = bridged_robots_stand_still,
    .eliminate = eliminate,
    .round_score = round_score,
    .score_card = score_round,
    .is_sound = is_sound,
    .turn_was_missed = turn_was_missed,
};
