/* Written directly rather than through a JSON tree: one request may ask for thousands of frames. */
#include "recording/frame_json.h"

#include <stdio.h>
#include <string.h>

#include "recording/milli.h"

static const char *const PART_NAMES[PART_COUNT] = {
    [PART_BODY] = "body",     [PART_TURRET] = "turret", [PART_RADAR] = "radar",
    [PART_BULLET] = "bullet", [PART_SCAN] = "scan",     [PART_TRACKS] = "tracks",
    [PART_GUN] = "gun",
};

static const char *const EVENT_NAMES[EVENT_TYPE_COUNT] = {
    [EVENT_BULLET_FIRED] = "\"bullet_fired\"",
    [EVENT_BULLET_HIT_TANK] = "\"bullet_hit_tank\"",
    [EVENT_BULLET_HIT_BULLET] = "\"bullet_hit_bullet\"",
    [EVENT_BULLET_HIT_WALL] = "\"bullet_hit_wall\"",
    [EVENT_TANK_HIT_WALL] = "\"tank_hit_wall\"",
    [EVENT_TANK_HIT_TANK] = "\"tank_hit_tank\"",
    [EVENT_SCANNED] = "\"tank_scanned\"",
    [EVENT_TANK_DIED] = "\"tank_died\"",
    [EVENT_ROUND_WON] = "\"round_won\"",
};

typedef struct {
    buffer *out;
    frame_json_precision precision;
    bool needs_comma;
} json_writer;

/* Starts a member, or an array's item if there is no key, and writes the value's text. */
static void put(json_writer *json, const char *key, const char *text) {
    size_t key_size = key == NULL ? 0 : strlen(key);
    size_t text_size = strlen(text);
    uint8_t *at =
        buffer_extend(json->out, json->needs_comma + (key == NULL ? 0 : key_size + 3) + text_size);
    if (json->needs_comma) {
        *at++ = ',';
    }
    if (key != NULL) {
        *at++ = '"';
        at = mempcpy(mempcpy(at, key, key_size), "\":", 2);
    }
    mempcpy(at, text, text_size);
    json->needs_comma = true;
}

static void begin(json_writer *json, const char *key, const char *bracket) {
    put(json, key, bracket);
    json->needs_comma = false;
}

static void end(json_writer *json, const char *bracket) {
    buffer_append(json->out, bracket, 1);
    json->needs_comma = true;
}

/* The shortest decimal: "12", "-0.5", never "-0" or "1.500". */
static void put_milli(json_writer *json, const char *key, milli amount) {
    char text[24] = {0};
    char *at = text + sizeof text - 1;
    milli rest = amount < 0 ? -amount : amount;
    for (int place = 0; place < 3; place++, rest /= 10) {
        if (rest % 10 != 0 || *at != '\0') {
            *--at = (char)('0' + rest % 10);
        }
    }
    if (*at != '\0') {
        *--at = '.';
    }
    do {
        *--at = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest != 0);
    if (amount < 0) {
        *--at = '-';
    }
    put(json, key, at);
}

static void put_integer(json_writer *json, const char *key, int value) {
    put_milli(json, key, (milli)value * 1000);
}

static void put_boolean(json_writer *json, const char *key, bool value) {
    put(json, key, value ? "true" : "false");
}

static void put_either(json_writer *json, const char *key, double exact, milli rounded) {
    if (json->precision == FRAME_JSON_RECORDED || milli_value(rounded) == exact ||
        !isfinite(exact)) {
        put_milli(json, key, rounded);
        return;
    }
    char text[32];
    snprintf(text, sizeof text, "%.17g", exact);
    put(json, key, text);
}

static void put_number(json_writer *json, const char *key, double value) {
    put_either(json, key, value, milli_of(value));
}

static void put_direction(json_writer *json, const char *key, double degrees) {
    put_either(json, key, degrees, milli_of_direction(degrees));
}

static void put_energy(json_writer *json, double energy) {
    put_either(json, "energy", energy, milli_of_energy(energy));
}

static void put_color(json_writer *json, const char *key, color shade) {
    if (shade == COLOR_UNSET) {
        return;
    }
    char text[] = "\"#rrggbb\"";
    for (int digit = 0; digit < 6; digit++) {
        text[7 - digit] = "0123456789abcdef"[shade >> (4 * digit) & 0xF];
    }
    put(json, key, text);
}

static void put_tank(json_writer *json, int seat, const tank_state *tank) {
    begin(json, NULL, "{");
    put_integer(json, "seat", seat);
    put_boolean(json, "alive", tank->alive);
    put_number(json, "x", tank->x);
    put_number(json, "y", tank->y);
    put_direction(json, "direction", tank->direction);
    put_direction(json, "gun_direction", tank->gun_direction);
    put_direction(json, "radar_direction", tank->radar_direction);
    put_number(json, "speed", tank->speed);
    put_energy(json, tank->energy);
    put_number(json, "gun_heat", tank->gun_heat);
    put_number(json, "turn_rate", tank->turn_rate);
    put_number(json, "gun_turn_rate", tank->gun_turn_rate);
    put_number(json, "radar_turn_rate", tank->radar_turn_rate);
    put_number(json, "radar_sweep", tank->radar_sweep);
    begin(json, "colors", "{");
    for (int part = 0; part < PART_COUNT; part++) {
        put_color(json, PART_NAMES[part], tank->colors[part]);
    }
    end(json, "}");
    end(json, "}");
}

static void put_bullet(json_writer *json, const char *key, const bullet_state *bullet) {
    begin(json, key, "{");
    put_integer(json, "id", bullet->id);
    put_integer(json, "owner", bullet->owner);
    put_number(json, "power", bullet->power);
    put_number(json, "x", bullet->x);
    put_number(json, "y", bullet->y);
    put_direction(json, "direction", bullet->direction);
    put_color(json, "color", bullet->color);
    end(json, "}");
}

/* The other tank, with as much as this type of event knows about it. */
static void put_target(json_writer *json, const frame_event *event) {
    begin(json, "target", "{");
    put_integer(json, "seat", event->other);
    put_energy(json, event->energy);
    if (event->type != EVENT_BULLET_HIT_TANK) {
        put_number(json, "x", event->x);
        put_number(json, "y", event->y);
    }
    if (event->type == EVENT_SCANNED) {
        put_direction(json, "direction", event->direction);
        put_number(json, "speed", event->speed);
    }
    end(json, "}");
}

static void put_event(json_writer *json, const frame_event *event) {
    begin(json, NULL, "{");
    put(json, "type", EVENT_NAMES[event->type]);
    put_integer(json, "seat", event->seat);
    switch (event->type) {
    case EVENT_BULLET_FIRED:
    case EVENT_BULLET_HIT_WALL:
        put_bullet(json, "bullet", &event->bullet);
        break;
    case EVENT_BULLET_HIT_TANK:
        put_bullet(json, "bullet", &event->bullet);
        put_number(json, "damage", event->damage);
        put_target(json, event);
        break;
    case EVENT_BULLET_HIT_BULLET:
        put_bullet(json, "bullet", &event->bullet);
        put_bullet(json, "other_bullet", &event->other_bullet);
        break;
    case EVENT_TANK_HIT_TANK:
        put_boolean(json, "rammed", event->rammed);
        put_target(json, event);
        break;
    case EVENT_SCANNED:
        put_target(json, event);
        break;
    default:
        break;
    }
    end(json, "}");
}

void frame_json_append(buffer *out, const frame *world, frame_json_precision precision) {
    json_writer *json = &(json_writer){.out = out, .precision = precision};
    begin(json, NULL, "{");
    put_integer(json, "round", world->round);
    put_integer(json, "turn", world->turn);
    begin(json, "tanks", "[");
    for (int seat = 0; seat < world->tank_count; seat++) {
        put_tank(json, seat, &world->tanks[seat]);
    }
    end(json, "]");
    begin(json, "bullets", "[");
    for (size_t i = 0; i < world->bullet_count; i++) {
        put_bullet(json, NULL, &world->bullets[i]);
    }
    end(json, "]");
    begin(json, "events", "[");
    for (size_t i = 0; i < world->event_count; i++) {
        put_event(json, &world->events[i]);
    }
    end(json, "]");
    end(json, "}");
}
