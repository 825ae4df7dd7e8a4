#include "wire/tick_writer.h"

#include <string.h>

#include "wire/vocabulary.h"

/* A tank is in the tick of the turn on which it dies, and in no later one. */
static bool is_shown(const frame *world, int seat) {
    return world->tanks[seat].alive || frame_tells_of_death(world, seat);
}

static json_t *tank_json(const wire_game *game, const frame *world, int seat) {
    const tank_state *tank = &world->tanks[seat];
    int enemies = 0;
    for (int other = 0; other < world->tank_count; other++) {
        enemies +=
            world->tanks[other].alive && game->players[other].side != game->players[seat].side;
    }
    json_t *state = json_pack("{sb si sb}", "isDroid", game->players[seat].droid, "enemyCount",
                              enemies, "isDebuggingEnabled", game->debug);
    for (int i = 0; i < WIRE_TANK_NUMBER_COUNT; i++) {
        double number = 0;
        memcpy(&number, (const char *)tank + WIRE_TANK_NUMBERS[i].offset, sizeof number);
        json_object_set_new(state, WIRE_TANK_NUMBERS[i].name, json_real(number));
    }
    wire_put_colors(state, tank->colors);
    return state;
}

static json_t *bullet_json(const bullet_state *bullet) {
    json_t *state = json_pack("{si si sf sf sf sf}", "bulletId", bullet->id, "ownerId",
                              bullet->owner + 1, "power", bullet->power, "x", bullet->x, "y",
                              bullet->y, "direction", bullet->direction);
    wire_put_color(state, "color", bullet->color);
    return state;
}

static json_t *event_details(const frame_event *event) {
    switch (event->type) {
    case EVENT_BULLET_FIRED:
    case EVENT_BULLET_HIT_WALL:
        return json_pack("{so}", "bullet", bullet_json(&event->bullet));
    case EVENT_BULLET_HIT_TANK:
        return json_pack("{so sf sf}", "bullet", bullet_json(&event->bullet), "damage",
                         event->damage, "energy", event->energy);
    case EVENT_BULLET_HIT_BULLET:
        return json_pack("{so so}", "bullet", bullet_json(&event->bullet), "hitBullet",
                         bullet_json(&event->other_bullet));
    case EVENT_TANK_HIT_TANK:
        return json_pack("{sf sf sf sb}", "energy", event->energy, "x", event->x, "y", event->y,
                         "rammed", event->rammed);
    case EVENT_SCANNED:
        return json_pack("{sf sf sf sf sf}", "energy", event->energy, "x", event->x, "y", event->y,
                         "direction", event->direction, "speed", event->speed);
    default:
        return json_object();
    }
}

static void add_event(json_t *events, const frame_event *event, int turn) {
    const wire_event_words *words = &WIRE_EVENTS[event->type];
    json_t *message = message_with(words->type, event_details(event));
    json_object_set_new(message, "turnNumber", json_integer(turn));
    if (words->own != NULL) {
        json_object_set_new(message, words->own, json_integer(event->seat + 1));
    }
    if (words->other != NULL) {
        json_object_set_new(message, words->other, json_integer(event->other + 1));
    }
    json_array_append_new(events, message);
}

static json_t *tick_json(const char *type, const frame *world, const char *key, json_t *tanks,
                         json_t *bullets, json_t *events) {
    return message_with(type, json_pack("{si si so so so}", "roundNumber", world->round,
                                        "turnNumber", world->turn, key, tanks, "bulletStates",
                                        bullets, "events", events));
}

json_t *wire_tick_for_observer(const wire_game *game, const frame *world) {
    json_t *tanks = json_array();
    for (int seat = 0; seat < world->tank_count; seat++) {
        if (is_shown(world, seat)) {
            const wire_player *player = &game->players[seat];
            json_t *state = json_pack("{si so ss ss}", "id", seat + 1, "sessionId",
                                      json_sprintf("seat-%d", seat), "name", player->name,
                                      "version", player->version);
            json_object_update_new(state, tank_json(game, world, seat));
            json_array_append_new(tanks, state);
        }
    }
    json_t *bullets = json_array();
    for (size_t i = 0; i < world->bullet_count; i++) {
        json_array_append_new(bullets, bullet_json(&world->bullets[i]));
    }
    json_t *events = json_array();
    for (size_t i = 0; i < world->event_count; i++) {
        if (world->events[i].type != EVENT_ROUND_WON) { /* the GUI drops a tick that has one */
            add_event(events, &world->events[i], world->turn);
        }
    }
    return tick_json("TickEventForObserver", world, "botStates", tanks, bullets, events);
}

static void add_event_for(int seat, json_t *events, const frame_event *event, int turn) {
    if (event->seat == seat || event->type == EVENT_TANK_DIED ||
        (event->type == EVENT_BULLET_HIT_TANK && event->other == seat)) {
        add_event(events, event, turn);
    }
    if (event->type == EVENT_BULLET_HIT_BULLET && event->other_bullet.owner == seat) {
        frame_event mirrored = *event; /* each owner hears of its own bullet first */
        mirrored.bullet = event->other_bullet;
        mirrored.other_bullet = event->bullet;
        add_event(events, &mirrored, turn);
    }
}

json_t *wire_tick_for_bot(const wire_game *game, const frame *world, int seat) {
    if (!is_shown(world, seat)) {
        return NULL;
    }
    json_t *bullets = json_array();
    for (size_t i = 0; i < world->bullet_count; i++) {
        if (world->bullets[i].owner == seat) {
            json_array_append_new(bullets, bullet_json(&world->bullets[i]));
        }
    }
    json_t *events = json_array();
    for (size_t i = 0; i < world->event_count; i++) {
        add_event_for(seat, events, &world->events[i], world->turn);
    }
    return tick_json("TickEventForBot", world, "botState", tank_json(game, world, seat), bullets,
                     events);
}
