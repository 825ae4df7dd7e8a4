#include "wire/vocabulary.h"

#include <stdlib.h>
#include <string.h>

const wire_number WIRE_TANK_NUMBERS[WIRE_TANK_NUMBER_COUNT] = {
    {"energy", offsetof(tank_state, energy)},
    {"x", offsetof(tank_state, x)},
    {"y", offsetof(tank_state, y)},
    {"direction", offsetof(tank_state, direction)},
    {"gunDirection", offsetof(tank_state, gun_direction)},
    {"radarDirection", offsetof(tank_state, radar_direction)},
    {"radarSweep", offsetof(tank_state, radar_sweep)},
    {"speed", offsetof(tank_state, speed)},
    {"turnRate", offsetof(tank_state, turn_rate)},
    {"gunTurnRate", offsetof(tank_state, gun_turn_rate)},
    {"radarTurnRate", offsetof(tank_state, radar_turn_rate)},
    {"gunHeat", offsetof(tank_state, gun_heat)},
};

const wire_event_words WIRE_EVENTS[EVENT_TYPE_COUNT] = {
    [EVENT_BULLET_FIRED] = {"BulletFiredEvent", NULL, NULL},
    [EVENT_BULLET_HIT_TANK] = {"BulletHitBotEvent", NULL, "victimId"},
    [EVENT_BULLET_HIT_BULLET] = {"BulletHitBulletEvent", NULL, NULL},
    [EVENT_BULLET_HIT_WALL] = {"BulletHitWallEvent", NULL, NULL},
    [EVENT_TANK_HIT_WALL] = {"BotHitWallEvent", "victimId", NULL},
    [EVENT_TANK_HIT_TANK] = {"BotHitBotEvent", "botId", "victimId"},
    [EVENT_SCANNED] = {"ScannedBotEvent", "scannedByBotId", "scannedBotId"},
    [EVENT_TANK_DIED] = {"BotDeathEvent", "victimId", NULL},
    [EVENT_ROUND_WON] = {"WonRoundEvent", NULL, NULL},
};

static const char *const COLOR_NAMES[PART_COUNT] = {
    [PART_BODY] = "bodyColor",     [PART_TURRET] = "turretColor", [PART_RADAR] = "radarColor",
    [PART_BULLET] = "bulletColor", [PART_SCAN] = "scanColor",     [PART_TRACKS] = "tracksColor",
    [PART_GUN] = "gunColor",
};

void wire_put_color(json_t *object, const char *name, color shade) {
    if (shade != COLOR_UNSET) {
        json_object_set_new(object, name, json_sprintf("#%06X", shade & ~COLOR_SET));
    }
}

void wire_put_colors(json_t *object, const color shades[PART_COUNT]) {
    for (int part = 0; part < PART_COUNT; part++) {
        wire_put_color(object, COLOR_NAMES[part], shades[part]);
    }
}

color wire_read_color(const json_t *object, const char *name) {
    const char *text = json_string_value(json_object_get(object, name));
    if (text == NULL || text[0] != '#') {
        return COLOR_UNSET;
    }
    size_t digits = strspn(text + 1, "0123456789abcdefABCDEF");
    if (text[1 + digits] != '\0' || (digits != 3 && digits != 6)) {
        return COLOR_UNSET;
    }
    color value = (color)strtoul(text + 1, NULL, 16);
    if (digits == 3) {
        value = ((value & 0xF00) << 8 | (value & 0xF0) << 4 | (value & 0xF)) * 0x11;
    }
    return COLOR_SET | value;
}

void wire_read_colors(const json_t *object, color shades[PART_COUNT]) {
    for (int part = 0; part < PART_COUNT; part++) {
        color shade = wire_read_color(object, COLOR_NAMES[part]);
        shades[part] = shade == COLOR_UNSET ? shades[part] : shade;
    }
}
