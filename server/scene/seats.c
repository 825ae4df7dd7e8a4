/* What the tanks of a replay are called. */
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "scene/scene_builder.h"

/* A classic robot goes by its class alone, since its package would crowd the arena. */
static const char *short_name(const scene_tank *tank) {
    const char *dot = tank->is_classic ? strrchr(tank->name, '.') : NULL;
    return dot == NULL ? tank->name : dot + 1;
}

static void name_seat(scene_seat *seat, const scene_tank *own, const scene_tank *tanks, int count) {
    bool needs_package = false;
    bool needs_version = false;
    bool needs_owner = false;
    for (const scene_tank *other = tanks; other < tanks + count; other++) {
        bool is_namesake = text_equal(own->bot_name, other->bot_name);
        bool has_same_owner = text_equal(own->owner, other->owner);
        needs_package |=
            text_equal(short_name(own), short_name(other)) && !text_equal(own->name, other->name);
        needs_version |=
            is_namesake && has_same_owner && !text_equal(own->bot_version, other->bot_version);
        needs_owner |= is_namesake && !has_same_owner;
    }
    const char *version = needs_version ? own->bot_version : "";
    snprintf(seat->name, sizeof seat->name, "%.20s%s%.32s%s%s", needs_owner ? own->owner : "",
             needs_owner ? "/" : "", needs_package ? own->name : short_name(own),
             version[0] == '\0' ? "" : " ", version);
    text_mend(seat->name, strlen(seat->name));
}

static void name_team(scene_seat *seat, const scene_tank *own, const scene_tank *tanks, int count) {
    bool is_team = false;
    bool has_namesake = false;
    for (const scene_tank *other = tanks; other < tanks + count; other++) {
        is_team |= other != own && other->side == own->side;
        has_namesake |= other->side != own->side && text_equal(own->bot_name, other->bot_name);
    }
    const char *dot = own->is_classic ? strrchr(own->bot_name, '.') : NULL;
    if (is_team) {
        snprintf(seat->team, sizeof seat->team, has_namesake ? "%.48s (%d)" : "%.48s",
                 dot == NULL ? own->bot_name : dot + 1, own->side + 1);
        text_mend(seat->team, strlen(seat->team));
    }
}

void scene_setup_seats(scene_setup *setup, const scene_tank *tanks, int count) {
    setup->seat_count = count;
    for (int seat = 0; seat < count; seat++) {
        setup->seats[seat].side = tanks[seat].side;
        name_seat(&setup->seats[seat], &tanks[seat], tanks, count);
        name_team(&setup->seats[seat], &tanks[seat], tanks, count);
    }
}
