/* Frames and scores are what the server tells its controller, and the bridges work from those. */
#include "match/referee_arena.h"

#include <stdlib.h>
#include <string.h>

#include "match/crew.h"
#include "wire/intent.h"
#include "wire/tick_reader.h"

typedef struct {
    crew robots;
    arena_visit visit;
    tick_reader ticks;
    seat_set abandoned; /* native bots that have forfeited */
    bool round_is_over, turn_was_missed;
    score_card totals[MAX_SEATS]; /* a side's are at its first seat, as are its round_scores */
    score round_scores[MAX_SEATS];
    bool is_sound;
    failure why;
} arena_game;

static void *create(const referee_brief *brief) {
    arena_venue *venue = brief->venue;
    arena_game *game = memory_new(1, sizeof *game);
    crew_init(&game->robots, brief->setup);
    game->visit = (arena_visit){.game = brief->description, .stop = brief->stop};
    game->is_sound = visit_begin(&game->visit, &venue->address, &game->why);
    game->ticks.seat_count = brief->setup->seat_count;
    memcpy(game->ticks.ids, game->visit.ids, sizeof game->ticks.ids);
    memcpy(venue->version, game->visit.version, sizeof venue->version);
    return game;
}

static void destroy(void *context) {
    arena_game *game = context;
    visit_end(&game->visit);
    tick_reader_free(&game->ticks);
    crew_free(&game->robots);
    free(game);
}

/* Leaves the message on the link. */
static bool read_tick(arena_game *game, int turn) {
    const json_t *tick =
        game->is_sound ? visit_await(&game->visit, "TickEventForObserver", &game->why) : NULL;
    game->is_sound = tick != NULL && tick_read_for_observer(&game->ticks, tick, &game->why) &&
                     (game->ticks.view.turn == turn ||
                      FAIL(&game->why, FAILURE_SYSTEM, "the arena sent turn %d in place of %d",
                           game->ticks.view.turn, turn));
    return game->is_sound;
}

/* No tank moves on turn 1, so its tick also stands for turn 0. */
static void start_round(void *context) {
    arena_game *game = context;
    game->round_is_over = false;
    if (read_tick(game, 1)) {
        game->ticks.view.turn = 0;
        for (int seat = 0; seat < game->ticks.seat_count; seat++) {
            crew_start_round(&game->robots, seat, &game->ticks.view);
        }
    }
}

static void set_intent(void *context, int seat, const royale_intent *intent) {
    arena_game *game = context;
    if (game->ticks.view.turn > 0) {
        link_send(game->visit.bots[seat], wire_intent(intent));
    }
}

static void send_intents(arena_game *game) {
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
static int first_seat_of(const arena_game *game, const json_t *row) {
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

static void read_results(arena_game *game) {
    const json_t *ended = visit_await(&game->visit, "RoundEndedEventForObserver", &game->why);
    const json_t *rows = json_object_get(ended, "results");
    game->is_sound = ended != NULL;
    memset(game->round_scores, 0, sizeof game->round_scores);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        int seat = first_seat_of(game, json_array_get(rows, i));
        if (seat >= 0) {
            score_card total = wire_read_results(json_array_get(rows, i));
            game->round_scores[seat] = crew_score_between(&game->totals[seat], &total);
            game->totals[seat] = total;
        }
        if (seat >= 0 && game->round_scores[seat].firsts > 0) {
            tick_reader_add_event(&game->ticks,
                                  (frame_event){.type = EVENT_ROUND_WON, .seat = seat});
        }
    }
    json_decref(link_receive(game->visit.controller, 0));
}

static void play_turn(void *context) {
    arena_game *game = context;
    const frame *world = &game->ticks.view;
    game->turn_was_missed = world->turn > 0 && visit_peek(&game->visit) != NULL;
    send_intents(game);
    if (!read_tick(game, world->turn + 1)) {
        return;
    }
    json_decref(link_receive(game->visit.controller, 0));
    game->round_is_over = royale_is_decided(&game->robots.setup, world->tanks, world->bullet_count);
    if (game->round_is_over) {
        read_results(game);
    }
    crew_observe(&game->robots, world, game->round_is_over);
}

static const frame *current_frame(const void *context) {
    return &((const arena_game *)context)->ticks.view;
}

static bool round_is_over(const void *context) {
    return ((const arena_game *)context)->round_is_over;
}

static void eliminate(void *context, int seat) {
    arena_game *game = context;
    game->abandoned |= seat_bit(seat);
    crew_stand_still(game, seat);
}

static score round_score(const void *context, int seat) {
    return ((const arena_game *)context)->round_scores[seat];
}

static bool is_sound(const void *context, failure *why) {
    const arena_game *game = context;
    if (!game->is_sound) {
        *why = game->why;
    }
    return game->is_sound;
}

static bool turn_was_missed(const void *context) {
    return ((const arena_game *)context)->turn_was_missed;
}

const referee ARENA_REFEREE = {
    .create = create,
    .destroy = destroy,
    .start_round = start_round,
    .set_orders = crew_set_orders,
    .set_intent = set_intent,
    .play_turn = play_turn,
    .inbox = crew_inbox,
    .frame = current_frame,
    .round_is_over = round_is_over,
    .drain = crew_stand_still,
    .eliminate = eliminate,
    .round_score = round_score,
    .score_card = score_round,
    .is_sound = is_sound,
    .turn_was_missed = turn_was_missed,
};
