/*
 * Plays scripted intents on the tank-royale engine. Standard input is one game, as
 * tests/harness/royale/games.py describes it. Standard output is JSON lines: each frame, and when
 * a round ends, the scores so far.
 */
#include <stdio.h>
#include <stdlib.h>

#include "base/json.h"
#include "engine/royale/royale.h"
#include "recording/frame_json.h"

static const char *const COLOR_FIELDS[PART_COUNT] = {
    [PART_BODY] = "bodyColor",     [PART_TURRET] = "turretColor", [PART_RADAR] = "radarColor",
    [PART_BULLET] = "bulletColor", [PART_SCAN] = "scanColor",     [PART_TRACKS] = "tracksColor",
    [PART_GUN] = "gunColor",
};

static void require(bool condition, const char *problem) {
    if (!condition) {
        fprintf(stderr, "royale_script: %s\n", problem);
        exit(2);
    }
}

static tank_setup read_tank(json_t *source) {
    tank_setup tank = {0};
    int droid = 0;
    json_error_t error;
    require(json_unpack_ex(source, &error, 0, "{s:i, s:b, s:F, s:F, s:F}", "side", &tank.side,
                           "droid", &droid, "x", &tank.start.x, "y", &tank.start.y, "direction",
                           &tank.start.direction) == 0,
            error.text);
    tank.traits.droid = droid;
    return tank;
}

static game_setup read_setup(json_t *source) {
    game_setup setup = {0};
    battlefield_rules *battlefield = &setup.battlefield;
    json_t *tanks = NULL;
    json_error_t error;
    require(json_unpack_ex(source, &error, 0, "{s:i, s:i, s:F, s:i, s:i, s:o}", "width",
                           &battlefield->width, "height", &battlefield->height, "gun_cooling",
                           &battlefield->gun_cooling, "inactivity_turns",
                           &battlefield->inactivity_turns, "rounds", &setup.rounds, "tanks",
                           &tanks) == 0,
            error.text);
    require(json_array_size(tanks) > 0 && json_array_size(tanks) <= MAX_SEATS, "bad tank count");
    setup.seat_count = (int)json_array_size(tanks);
    for (int seat = 0; seat < setup.seat_count; seat++) {
        setup.tanks[seat] = read_tank(json_array_get(tanks, seat));
    }
    return setup;
}

/* The fields and their defaults are those of the protocol's BotIntent. */
static royale_intent read_intent(const json_t *source) {
    royale_intent intent = {
        .target_speed = json_number_value(json_object_get(source, "targetSpeed")),
        .turn_rate = json_number_value(json_object_get(source, "turnRate")),
        .gun_turn_rate = json_number_value(json_object_get(source, "gunTurnRate")),
        .radar_turn_rate = json_number_value(json_object_get(source, "radarTurnRate")),
        .firepower = json_number_value(json_object_get(source, "firepower")),
        .adjust_gun_for_body = json_is_true(json_object_get(source, "adjustGunForBodyTurn")),
        .adjust_radar_for_gun = json_is_true(json_object_get(source, "adjustRadarForGunTurn")),
        .adjust_radar_for_body = json_is_true(json_object_get(source, "adjustRadarForBodyTurn")),
        .rescan = json_is_true(json_object_get(source, "rescan")),
        .fire_assist = !json_is_false(json_object_get(source, "fireAssist")),
    };
    for (int part = 0; part < PART_COUNT; part++) {
        const char *text = json_string_value(json_object_get(source, COLOR_FIELDS[part]));
        if (text != NULL) {
            require(text[0] == '#', "a colour must start with #");
            intent.colors[part] = COLOR_SET | (color)strtoul(text + 1, NULL, 16);
        }
    }
    return intent;
}

/* Each turn of the script has an intent or a null for each seat. */
static void play_round(royale_game *game, const json_t *turns, buffer *out) {
    royale_start_round(game);
    for (size_t turn = 0; turn < json_array_size(turns) && !royale_round_is_over(game); turn++) {
        for (int seat = 0; seat < royale_frame(game)->tank_count; seat++) {
            const json_t *source = json_array_get(json_array_get(turns, turn), seat);
            if (json_is_object(source)) {
                royale_intent intent = read_intent(source);
                royale_set_intent(game, seat, &intent);
            }
        }
        royale_play_turn(game);
        frame_json_append(out, royale_frame(game), FRAME_JSON_EXACT);
        buffer_printf(out, "\n");
    }
}

/* The names are those of the protocol's results. */
static json_t *card_json(const score *points) {
    score_card card = royale_score_card(points);
    return json_pack("{s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:i, s:i, s:i}", "totalScore",
                     (json_int_t)card.total, "survival", (json_int_t)card.survival,
                     "lastSurvivorBonus", (json_int_t)card.last_survivor_bonus, "bulletDamage",
                     (json_int_t)card.bullet_damage, "bulletKillBonus",
                     (json_int_t)card.bullet_bonus, "ramDamage", (json_int_t)card.ram_damage,
                     "ramKillBonus", (json_int_t)card.ram_bonus, "firstPlaces", card.firsts,
                     "secondPlaces", card.seconds, "thirdPlaces", card.thirds);
}

static void append_scores(buffer *out, const game_setup *setup, const score *by_seat) {
    score by_side[MAX_SEATS] = {0};
    json_t *seats = json_array();
    for (int seat = 0; seat < setup->seat_count; seat++) {
        json_array_append_new(seats, card_json(&by_seat[seat]));
        score_add(&by_side[setup->tanks[seat].side], &by_seat[seat]);
    }
    json_t *sides = json_array();
    for (int side = 0; side <= setup->tanks[setup->seat_count - 1].side; side++) {
        json_array_append_new(sides, card_json(&by_side[side]));
    }
    json_append_new(out, json_pack("{s:o, s:o}", "seats", seats, "sides", sides), JSON_COMPACT);
    buffer_printf(out, "\n");
}

int main(void) {
    json_error_t error;
    json_t *script = json_loadf(stdin, 0, &error);
    require(script != NULL, error.text);
    game_setup setup = read_setup(json_object_get(script, "setup"));
    royale_game *game = royale_create(&setup);

    int order[MAX_SEATS];
    for (int i = 0; i < setup.seat_count; i++) {
        order[i] = (int)json_integer_value(json_array_get(json_object_get(script, "order"), i));
    }
    royale_set_processing_order(game, order);

    buffer out = {0};
    score totals[MAX_SEATS] = {0};
    for (int round = 0; round < setup.rounds; round++) {
        play_round(game, json_array_get(json_object_get(script, "intents"), round), &out);
        if (!royale_round_is_over(game)) {
            break;
        }
        for (int seat = 0; seat < setup.seat_count; seat++) {
            score points = royale_round_score(game, seat);
            score_add(&totals[seat], &points);
        }
        append_scores(&out, &setup, totals);
    }
    fputs(buffer_text(&out), stdout);

    buffer_free(&out);
    royale_destroy(game);
    json_decref(script);
    return 0;
}
