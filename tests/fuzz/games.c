/* What hosts, Tank Royale bots and outside servers say, and the games that it goes on into. */
#include <math.h>
#include <string.h>

#include "hosts/replies.h"
#include "play/bridged_robots.h"
#include "tests/fuzz/fuzz.h"
#include "wire/intent.h"
#include "wire/link.h"
#include "wire/tick_reader.h"
#include "wire/tick_writer.h"

enum { SEATS = 3, MAX_TURNS = 60 };

/* Two team-mates and an enemy, near a wall and each other, with guns that cool at once. */
static game_setup close_quarters(bool gives_intents) {
    game_setup setup = {
        .battlefield = {.width = 400, .height = 400, .gun_cooling = 0.7, .inactivity_turns = 450},
        .rounds = 1,
        .seat_count = SEATS};
    for (int seat = 0; seat < SEATS; seat++) {
        setup.tanks[seat] = (tank_setup){.side = seat / 2,
                                         .traits.advanced = seat != 1,
                                         .gives_intents = gives_intents,
                                         .start = {30 + 50 * seat, 30, seat == 2 ? 180 : 0}};
    }
    return setup;
}

static void require_lawful(const frame *world) {
    for (const tank_state *tank = world->tanks; tank < world->tanks + SEATS; tank++) {
        REQUIRE(tank->x >= 0 && tank->x <= 400 && tank->y >= 0 && tank->y <= 400);
        REQUIRE(fabs(tank->speed) <= 8 && fabs(tank->turn_rate) <= 10.001);
        REQUIRE(isfinite(tank->direction + tank->gun_direction + tank->radar_direction));
        REQUIRE(isfinite(tank->gun_turn_rate + tank->radar_turn_rate + tank->radar_sweep));
        REQUIRE(isfinite(tank->energy) && tank->gun_heat >= 0 && tank->gun_heat <= 3);
    }
    for (size_t i = 0; i < world->bullet_count; i++) {
        const bullet_state *bullet = &world->bullets[i];
        REQUIRE(bullet->power > 0 && bullet->power <= 3);
        REQUIRE(isfinite(bullet->x + bullet->y + bullet->direction));
    }
}

/* Gives each seat's next say to `speak`, until the input or the round ends. */
static void play(const referee *rules, bool gives_intents, bytes input,
                 void (*speak)(const referee *rules, void *game, int seat, bytes *input)) {
    game_setup setup = close_quarters(gives_intents);
    void *game = rules->create(&(referee_brief){.setup = &setup});
    rehearsal round = {0};
    rules->start_round(game);
    for (int turn = 0; turn < MAX_TURNS && input.size > 0 && !rules->round_is_over(game); turn++) {
        for (int seat = 0; seat < SEATS; seat++) {
            if (rules->frame(game)->tanks[seat].alive) {
                speak(rules, game, seat, &input);
            }
        }
        rules->play_turn(game);
        require_lawful(rules->frame(game));
        rehearsal_add(&round, rules->frame(game));
    }
    REQUIRE(rehearsal_finish(&round));
    rules->destroy(game);
}

/* Most bytes stand for small numbers, a few for awkward ones, and 255 for the eight that follow. */
static double take_number(bytes *input) {
    static const double AWKWARD[] = {NAN,    INFINITY,   -INFINITY, -1,      -0.0,
                                     0.1,    -0.1,       -100,      1e-300,  1e300,
                                     -1e300, UINT32_MAX, INT32_MIN, 2 * M_PI};
    uint8_t code = take_byte(input);
    if (code < 255) {
        return code < 128 ? code : AWKWARD[(code - 128) % COUNT_OF(AWKWARD)];
    }
    uint8_t raw[sizeof(double)];
    for (size_t i = 0; i < sizeof raw; i++) {
        raw[i] = take_byte(input);
    }
    double number = 0;
    memcpy(&number, raw, sizeof number);
    return number;
}

static bool lies_within(bytes part, bytes whole) {
    return part.size == 0 ||
           (part.data >= whole.data && part.data + part.size <= whole.data + whole.size);
}

/* A count, and that many numbers. The rest of the input does for the reply's bytes. */
static void give_reply(const referee *rules, void *game, int seat, bytes *input) {
    static robot_reply replies[SEATS]; /* the engines borrow their messages */
    robot_reply *reply = &replies[seat];
    double numbers[UINT8_MAX];
    size_t count = take_byte(input);
    for (size_t i = 0; i < count; i++) {
        numbers[i] = take_number(input);
    }
    robot_inbox_clear(rules->inbox(game, seat));
    host_reply raw = {.numbers = numbers, .number_count = count, .content = *input};
    if (!reply_decode(&raw, reply)) {
        return;
    }
    REQUIRE(reply->kind < REPLY_KIND_COUNT && is_text(reply->reason));
    REQUIRE(!reply->has_sketch ||
            (lies_within(reply->drawing, *input) && lies_within(reply->properties, *input)));
    if (reply->kind >= REPLY_ORDERS && reply->kind <= REPLY_ROUND_FAILED) {
        for (size_t i = 0; i < reply->orders.message_count; i++) {
            REQUIRE(lies_within(reply->orders.messages[i].content, *input));
        }
        rules->set_orders(game, seat, &reply->orders);
    }
}

void fuzz_reply(bytes input) {
    play(&CLASSIC_REFEREE, false, input, give_reply);
    play(&ROYALE_REFEREE, false, input, give_reply);
}

/* One from each line. */
static json_t *take_message(bytes *input) {
    failure why;
    size_t weight = 0;
    bytes line = take_until(input, "\n");
    json_t *message = message_parse(line, LINK_MAX_BACKLOG_BYTES, &weight, &why);
    REQUIRE(message == NULL ? is_refusal(&why)
                            : weight > line.size && is_text(message_type(message)));
    return message;
}

static void give_intent(const referee *rules, void *game, int seat, bytes *input) {
    failure why;
    json_t *message = take_message(input);
    royale_intent intent = wire_blank_intent();
    royale_intent again = wire_blank_intent();
    if (wire_merge_intent(&intent, message, &why)) {
        json_t *written = wire_intent(&intent);
        REQUIRE(wire_merge_intent(&again, written, &why));
        json_t *rewritten = wire_intent(&again);
        REQUIRE(json_equal(written, rewritten));
        json_decref(written);
        json_decref(rewritten);
        rules->set_intent(game, seat, &intent);
    } else {
        REQUIRE(is_refusal(&why));
    }
    json_decref(message);
}

void fuzz_intent(bytes input) {
    play(&ROYALE_REFEREE, true, input, give_intent);
}

static void read_others(const json_t *message) {
    failure why;
    wire_game game = {0};
    REQUIRE(!wire_read_setup(json_object_get(message, "gameSetup"), &game, &why) ||
            (game.battlefield.width > 0 && game.rounds > 0 && game.turn_timeout_ms >= 0));
    REQUIRE(wire_read_results(json_object_get(message, "results")).total >= 0);
}

/* As the robots that we have seated on that server would hear of the turn, and answer. */
static void pass_on(bridged_robots *robots, const frame *world) {
    static const wire_player NOBODY = {.name = "", .version = ""};
    wire_game game = {.seat_count = SEATS, .players = {NOBODY, NOBODY, NOBODY}};
    json_t *tick = wire_tick_for_observer(&game, world);
    REQUIRE(json_array_size(json_object_get(tick, "bulletStates")) == world->bullet_count);
    json_decref(tick);
    bridged_robots_observe(robots, world, false);
    for (int seat = 0; seat < SEATS; seat++) {
        robot_orders orders = robot_idle_orders();
        orders.remaining = (robot_remainders){100, 1, -1, INFINITY};
        orders.shot = (robot_shot){.requested = true, .power = 1, .bullet_id = world->turn};
        bridged_robots_set_orders(robots, seat, &orders);
        royale_intent intent = bridge_next_intent(robots->bridges[seat]);
        REQUIRE(isfinite(intent.target_speed + intent.turn_rate + intent.gun_turn_rate +
                         intent.radar_turn_rate + intent.firepower));
    }
}

void fuzz_tick(bytes input) {
    game_setup setup = close_quarters(false);
    tick_reader reader = {.seat_count = SEATS, .ids = {1, 2, 3}};
    rehearsal round = {0};
    bridged_robots robots = {0};
    bridged_robots_init(&robots, &setup);
    for (int seat = 0; seat < SEATS; seat++) {
        bridged_robots_start_round(
            &robots, seat, &(frame){.round = 1, .tank_count = SEATS, .tanks = reader.tanks});
    }
    for (int turn = 0; turn < MAX_TURNS && input.size > 0; turn++) {
        failure why;
        json_t *message = take_message(&input);
        read_others(message);
        if (message_is(message, "TickEventForBot")
                ? tick_read_for_bot(&reader, message, 0, 2, &why)
                : tick_read_for_observer(&reader, message, &why)) {
            pass_on(&robots, &reader.view);
            rehearsal_add(&round, &reader.view);
        }
        json_decref(message);
    }
    rehearsal_finish(&round); /* which may refuse a bullet with a negative id */
    bridged_robots_free(&robots);
    tick_reader_free(&reader);
}
