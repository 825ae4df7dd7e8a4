#include "wire/tick_reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "wire/parsing.h"
#include "wire/vocabulary.h"

/* Bounded, so that no sum or conversion further on can overflow. */
static double number_in(const json_t *object, const char *name) {
    return fmax(-1e9, fmin(json_number_value(json_object_get(object, name)), 1e9));
}

int tick_reader_seat(const tick_reader *reader, const json_t *object, const char *name) {
    for (int seat = 0; seat < reader->seat_count; seat++) {
        if (reader->ids[seat] == number_in(object, name)) {
            return seat;
        }
    }
    return -1;
}

static void read_tank(const json_t *state, tank_state *tank) {
    *tank = (tank_state){0};
    for (int i = 0; i < WIRE_TANK_NUMBER_COUNT; i++) {
        double number = number_in(state, WIRE_TANK_NUMBERS[i].name);
        memcpy((char *)tank + WIRE_TANK_NUMBERS[i].offset, &number, sizeof number);
    }
    wire_read_colors(state, tank->colors);
    tank->alive = tank->energy >= 0;
}

static bool read_bullet(const tick_reader *reader, const json_t *state, bullet_state *bullet) {
    *bullet = (bullet_state){.id = (int)number_in(state, "bulletId"),
                             .owner = tick_reader_seat(reader, state, "ownerId"),
                             .power = number_in(state, "power"),
                             .x = number_in(state, "x"),
                             .y = number_in(state, "y"),
                             .direction = number_in(state, "direction"),
                             .color = wire_read_color(state, "color")};
    return bullet->owner >= 0;
}

/* False for one that frames do not hold, or that names a bot without a seat. */
static bool read_event(const tick_reader *reader, const json_t *source, frame_event *event) {
    int type = 0;
    while (type < EVENT_ROUND_WON && !message_is(source, WIRE_EVENTS[type].type)) {
        type++;
    }
    const wire_event_words *words = &WIRE_EVENTS[type];
    *event = (frame_event){
        .type = (event_type)type,
        .other = words->other == NULL ? 0 : tick_reader_seat(reader, source, words->other),
        .rammed = json_is_true(json_object_get(source, "rammed")),
        .damage = number_in(source, "damage"),
        .energy = number_in(source, "energy"),
        .x = number_in(source, "x"),
        .y = number_in(source, "y"),
        .direction = number_in(source, "direction"),
        .speed = number_in(source, "speed"),
    };
    if (words->own != NULL) {
        event->seat = tick_reader_seat(reader, source, words->own);
        return event->seat >= 0 && event->other >= 0;
    }
    bool known = read_bullet(reader, json_object_get(source, "bullet"), &event->bullet) &&
                 (type != EVENT_BULLET_HIT_BULLET ||
                  read_bullet(reader, json_object_get(source, "hitBullet"), &event->other_bullet));
    event->seat = event->bullet.owner;
    return type != EVENT_ROUND_WON && known && event->other >= 0;
}

static int compare_bullets(const void *a, const void *b) {
    return ((const bullet_state *)a)->id - ((const bullet_state *)b)->id;
}

/* The server's own order is that of a hash table. This one has a shot before its hit. */
static int compare_events(const void *left, const void *right) {
    const frame_event *a = left;
    const frame_event *b = right;
    const int differences[] = {(int)a->type - (int)b->type, a->seat - b->seat, a->other - b->other};
    for (size_t i = 0; i < COUNT_OF(differences); i++) {
        if (differences[i] != 0) {
            return differences[i];
        }
    }
    return compare_bullets(&a->bullet, &b->bullet);
}

void tick_reader_add_event(tick_reader *reader, frame_event event) {
    LIST_ADD(&reader->events, event);
    reader->view.events = reader->events.items;
    reader->view.event_count = reader->events.count;
}

static void read_bullets(tick_reader *reader, const json_t *states) {
    reader->bullets.count = 0;
    for (size_t i = 0; i < json_array_size(states); i++) {
        bullet_state bullet;
        if (read_bullet(reader, json_array_get(states, i), &bullet)) {
            LIST_ADD(&reader->bullets, bullet);
        }
    }
    if (reader->bullets.count > 1) {
        qsort(reader->bullets.items, reader->bullets.count, sizeof(bullet_state), compare_bullets);
    }
    reader->view.bullets = reader->bullets.items;
    reader->view.bullet_count = reader->bullets.count;
}

static void read_events(tick_reader *reader, const json_t *sources) {
    reader->events.count = 0;
    for (size_t i = 0; i < json_array_size(sources); i++) {
        frame_event event;
        if (read_event(reader, json_array_get(sources, i), &event)) {
            tick_reader_add_event(reader, event);
        }
    }
    if (reader->events.count > 1) {
        qsort(reader->events.items, reader->events.count, sizeof(frame_event), compare_events);
    }
}

static bool read_all_but_tanks(tick_reader *reader, const json_t *tick, failure *why) {
    reader->view = (frame){.round = (int)number_in(tick, "roundNumber"),
                           .turn = (int)number_in(tick, "turnNumber"),
                           .tank_count = reader->seat_count,
                           .tanks = reader->tanks};
    read_bullets(reader, json_object_get(tick, "bulletStates"));
    read_events(reader, json_object_get(tick, "events"));
    return (reader->view.round > 0 && reader->view.turn > 0) ||
           FAIL(why, FAILURE_SYSTEM, "it sent a tick without a round or a turn");
}

bool tick_read_for_observer(tick_reader *reader, const json_t *tick, failure *why) {
    const json_t *states = json_object_get(tick, "botStates");
    for (int seat = 0; seat < reader->seat_count; seat++) {
        reader->tanks[seat].alive = false;
    }
    for (size_t i = 0; i < json_array_size(states); i++) {
        int seat = tick_reader_seat(reader, json_array_get(states, i), "id");
        if (seat >= 0) {
            read_tank(json_array_get(states, i), &reader->tanks[seat]);
        }
    }
    return read_all_but_tanks(reader, tick, why);
}

bool tick_read_for_bot(tick_reader *reader, const json_t *tick, int seat, int first_enemy,
                       failure *why) {
    const json_t *state = json_object_get(tick, "botState");
    read_tank(state, &reader->tanks[seat]);
    for (int enemy = first_enemy; enemy < reader->seat_count; enemy++) {
        reader->tanks[enemy].alive = enemy - first_enemy < number_in(state, "enemyCount");
    }
    return read_all_but_tanks(reader, tick, why);
}

void tick_reader_free(tick_reader *reader) {
    free(reader->bullets.items);
    free(reader->events.items);
}
