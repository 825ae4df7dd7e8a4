/*
 * Each member sees only its own ticks. Our members have the first seats, and the other bots the
 * rest, in the order of their ids.
 */
#include "play/referee_outbound.h"

#include <stdlib.h>

#include "base/clock.h"
#include "play/bridged_robots.h"
#include "wire/intent.h"
#include "wire/tick_reader.h"

#define NO_DEADLINE INT64_MAX

/* Even if every byte must be escaped, an intent stays below the server's limit of 1 MiB. */
enum { MAX_CONSOLE_BYTES = 128 * 1024 };

typedef struct {
    tick_reader ticks;
    bool is_playing;
    buffer console; /* to go with its next intent */
    score_card total;
    score round_score;
} member;

typedef struct {
    bridged_robots robots;
    outbound_bot *party;
    int member_count;
    member *members;
    int turn;
    bool round_is_over, turn_was_missed;
    bool is_sound;
    failure why;
} outbound_game;

static void assign_seats(tick_reader *ticks, const outbound_bot *party) {
    for (int i = 0; i < party->member_count; i++) {
        ticks->ids[ticks->seat_count++] = party->ids[i];
    }
    for (int id = 1; ticks->seat_count < MAX_SEATS; id++) {
        bool is_ours = false;
        for (int i = 0; i < party->member_count; i++) {
            is_ours = is_ours || party->ids[i] == id;
        }
        if (!is_ours) {
            ticks->ids[ticks->seat_count++] = id;
        }
    }
}

/* The robots have been loaded by now, so this is when we say that we are ready. */
static void *create(const referee_brief *brief) {
    outbound_game *game = memory_new(1, sizeof *game);
    game_setup setup = *brief->setup;
    for (; setup.seat_count < MAX_SEATS; setup.seat_count++) {
        setup.tanks[setup.seat_count] = (tank_setup){.side = 1, .gives_intents = true};
    }
    bridged_robots_init(&game->robots, &setup);
    game->party = brief->venue;
    game->member_count = game->party->member_count;
    game->members = memory_new((size_t)game->member_count, sizeof *game->members);
    game->is_sound = true;
    for (int i = 0; i < game->member_count; i++) {
        assign_seats(&game->members[i].ticks, game->party);
        link_send(game->party->links[i], message_new("BotReady"));
    }
    return game;
}

static void destroy(void *context) {
    outbound_game *game = context;
    for (int i = 0; i < game->member_count; i++) {
        tick_reader_free(&game->members[i].ticks);
        buffer_free(&game->members[i].console);
    }
    free(game->members);
    bridged_robots_free(&game->robots);
    free(game);
}

static const json_t *peek(outbound_game *game, int seat, int64_t deadline_ns) {
    const json_t *news = NULL;
    game->is_sound =
        game->is_sound && outbound_bot_peek(game->party, seat, deadline_ns, &news, &game->why);
    return game->is_sound ? news : NULL;
}

static void consume(outbound_game *game, int seat) {
    json_decref(link_receive(game->party->links[seat], 0));
}

static bool read_tick(outbound_game *game, int seat, const json_t *tick) {
    tick_reader *ticks = &game->members[seat].ticks;
    for (int mate = 0; mate < game->member_count; mate++) {
        ticks->tanks[mate].alive = game->members[mate].is_playing;
    }
    game->is_sound =
        game->is_sound && tick_read_for_bot(ticks, tick, seat, game->member_count, &game->why);
    return game->is_sound;
}

/* No tank moves on turn 1, so its tick also stands for turn 0. */
static void start_round(void *context) {
    outbound_game *game = context;
    game->turn = 0;
    game->round_is_over = false;
    for (int seat = 0; seat < game->member_count; seat++) {
        game->members[seat].is_playing = true;
    }
    for (int seat = 0; seat < game->member_count; seat++) {
        if (read_tick(game, seat, peek(game, seat, NO_DEADLINE))) {
            game->members[seat].ticks.view.turn = 0;
            bridged_robots_start_round(&game->robots, seat, &game->members[seat].ticks.view);
        }
    }
}

static bool has_news(outbound_game *game, int64_t patience_ns) {
    for (int seat = 0; seat < game->member_count; seat++) {
        if (game->members[seat].is_playing && peek(game, seat, clock_now_ns() + patience_ns)) {
            return true;
        }
    }
    return false;
}

static void relay_console(void *context, int seat, bytes text) {
    outbound_game *game = context;
    buffer *console = &game->members[seat].console;
    if (console->size + text.size <= MAX_CONSOLE_BYTES) {
        buffer_append(console, text.data, text.size);
    }
}

static void send_intent(outbound_game *game, int seat) {
    buffer *console = &game->members[seat].console;
    royale_intent intent = bridge_next_intent(game->robots.bridges[seat]);
    json_t *message = wire_intent(&intent);
    if (console->size > 0) {
        json_object_set_new(message, "stdOut", json_string(buffer_text(console)));
        console->size = 0;
    }
    link_send(game->party->links[seat], message);
}

static void send_intents(outbound_game *game) {
    for (int seat = 0; game->turn > 0 && seat < game->member_count; seat++) {
        if (game->members[seat].is_playing && game->turn_was_missed) {
            bridge_miss_turn(game->robots.bridges[seat]);
        } else if (game->members[seat].is_playing) {
            send_intent(game, seat);
        }
    }
}

/* Before release 1.2.0 bots are told of no deaths, but they can see those that they cause. */
static void add_evident_deaths(tick_reader *ticks) {
    for (size_t i = 0; i < ticks->events.count; i++) {
        frame_event event = ticks->events.items[i];
        bool is_blow = event.type == EVENT_BULLET_HIT_TANK || event.type == EVENT_TANK_HIT_TANK;
        if (is_blow && event.energy < 0 && !frame_tells_of_death(&ticks->view, event.other)) {
            tick_reader_add_event(ticks,
                                  (frame_event){.type = EVENT_TANK_DIED, .seat = event.other});
        }
    }
}

/* Without a tick, either the round has ended in a stalemate, or it has died with no event. */
static void take_turn(outbound_game *game, int seat) {
    tick_reader *ticks = &game->members[seat].ticks;
    const json_t *news = peek(game, seat, clock_now_ns() + SECOND_NS);
    if (!message_is(news, "TickEventForBot")) {
        ticks->view.turn++;
        ticks->view.event_count = 0;
        ticks->tanks[seat].alive = news != NULL;
        game->round_is_over |= news != NULL;
    } else if (read_tick(game, seat, news)) {
        consume(game, seat);
        add_evident_deaths(ticks);
        game->round_is_over |=
            game->member_count == MAX_SEATS || !ticks->tanks[game->member_count].alive;
    }
}

static void read_results(outbound_game *game, int seat) {
    const json_t *news = NULL;
    while (message_is(news = peek(game, seat, NO_DEADLINE), "TickEventForBot")) {
        consume(game, seat);
    }
    if (news != NULL) {
        member *own = &game->members[seat];
        score_card total = wire_read_results(json_object_get(news, "results"));
        own->round_score = bridged_robots_score_between(&own->total, &total);
        own->total = total;
        consume(game, seat);
    }
}

static void observe(outbound_game *game) {
    bool anyone_plays = false;
    for (int seat = 0; seat < game->member_count; seat++) {
        member *own = &game->members[seat];
        bridge_observe(game->robots.bridges[seat], &own->ticks.view, game->round_is_over);
        own->is_playing = own->is_playing && own->ticks.tanks[seat].alive;
        anyone_plays = anyone_plays || own->is_playing;
    }
    bridged_robots_deliver_messages(&game->robots);
    game->round_is_over |= !anyone_plays;
}

static void play_turn(void *context) {
    outbound_game *game = context;
    game->turn_was_missed = game->turn > 0 && has_news(game, 0);
    send_intents(game);
    /* A team waits on each member in turn, in case the first has died unannounced. */
    int64_t patience_ns = game->member_count == 1 ? SECOND_NS : 20 * MILLISECOND_NS;
    while (game->is_sound && !has_news(game, patience_ns)) {
    }
    game->turn++;
    for (int seat = 0; seat < game->member_count; seat++) {
        if (game->members[seat].is_playing) {
            take_turn(game, seat);
        }
    }
    observe(game);
    for (int seat = 0; game->round_is_over && seat < game->member_count; seat++) {
        read_results(game, seat);
    }
}

/* Only what the first member sees. */
static const frame *current_frame(const void *context) {
    return &((const outbound_game *)context)->members[0].ticks.view;
}

static bool round_is_over(const void *context) {
    return ((const outbound_game *)context)->round_is_over;
}

static score round_score(const void *context, int seat) {
    return ((const outbound_game *)context)->members[seat].round_score;
}

static bool is_sound(const void *context, failure *why) {
    const outbound_game *game = context;
    if (!game->is_sound) {
        *why = game->why;
    }
    return game->is_sound;
}

static bool turn_was_missed(const void *context) {
    return ((const outbound_game *)context)->turn_was_missed;
}

const referee OUTBOUND_REFEREE = {
    .create = create,
    .destroy = destroy,
    .start_round = start_round,
    .set_orders = bridged_robots_set_orders,
    .play_turn = play_turn,
    .inbox = bridged_robots_inbox,
    .frame = current_frame,
    .round_is_over = round_is_over,
    .drain = bridged_robots_stand_still,
    .eliminate = bridged_robots_stand_still,
    .round_score = round_score,
    .score_card = score_round,
    .is_sound = is_sound,
    .turn_was_missed = turn_was_missed,
    .relay_console = relay_console,
};
