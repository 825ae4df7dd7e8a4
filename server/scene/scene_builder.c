/* The battlefield, the tanks and the bullets as items of a scene. */
#include "scene/scene_builder.h"

#include <math.h>
#include <stdio.h>

enum { TILE = 100, ARRIVAL_TURNS = 20, FIRE_TURNS = 300, LABEL_REACH = 34 };

#define NUMBER(value)                                                                              \
    { .number = (value) }
#define PAINT(value)                                                                               \
    { .paint = (value) }

color scene_side_color(int side) {
    static const color PALETTE[] = {0x4FA3F7, 0xF58B3C, 0x54C27A, 0xE5606F, 0xAB8AF0,
                                    0xE3C441, 0x42C4C9, 0xEC8CC6, 0xA5C756, 0xB99877};
    return COLOR_SET | PALETTE[(size_t)side % COUNT_OF(PALETTE)];
}

static color either(color chosen, color usual) {
    return chosen == COLOR_UNSET ? usual : chosen;
}

static void draw_ground(const scene_setup *setup, scene *picture) {
    int width = setup->battlefield.width;
    int height = setup->battlefield.height;
    art whole = {"floor", {NUMBER(width), NUMBER(height), {.text = setup->backdrop}}};
    whole.name = setup->backdrop[0] == '\0' ? "floor" : "backdrop";
    scene_add(picture,
              (item_name){setup->backdrop[0] == '\0' ? LAYER_GROUND : LAYER_BACKDROP, 'a', 0},
              (placement){0}, whole);
    whole.name = "border";
    scene_add(picture, (item_name){LAYER_WALLS, 'a', 0}, (placement){0}, whole);

    int tile = TILE * (1 + (width > height ? width : height) / 2001); /* so that there are few */
    for (int column = 0; column * tile < width; column++) {
        placement corner = {.x = column * tile};
        scene_add(picture, (item_name){LAYER_GROUND, 'x', column}, corner,
                  (art){"grid line", {NUMBER(0), NUMBER(height)}});
        for (int row = column % 2; row * tile < height; row += 2) {
            corner.y = row * tile;
            scene_add(picture, (item_name){LAYER_GROUND, 't', 100 * column + row}, corner,
                      (art){"tile", {NUMBER(tile), NUMBER(tile)}});
        }
    }
    for (int row = 0; row * tile < height; row++) {
        scene_add(picture, (item_name){LAYER_GROUND, 'y', row}, (placement){.y = row * tile},
                  (art){"grid line", {NUMBER(width), NUMBER(0)}});
    }
}

static void draw_sentry_border(const battlefield_rules *battlefield, scene *picture) {
    double border = battlefield->sentry_border;
    scene_add(picture, (item_name){LAYER_ZONES, 'a', 0}, (placement){0},
              (art){"sentry zone",
                    {NUMBER(battlefield->width), NUMBER(battlefield->height), NUMBER(2 * border)}});
    scene_add(picture, (item_name){LAYER_ZONES_ANIMATED, 'a', 0},
              (placement){.x = border, .y = border},
              (art){"sentry pulse",
                    {NUMBER(fmax(0, battlefield->width - 2 * border)),
                     NUMBER(fmax(0, battlefield->height - 2 * border))}});
}

/* Kept inside the battlefield, so that a tank by the wall still shows its name and its energy. */
static void draw_label(const scene_setup *setup, const tank_state *tank, int seat, scene *picture) {
    char energy[32];
    snprintf(energy, sizeof energy, "%.0f", ceil(tank->energy));
    double x = fmin(fmax(tank->x, 46), setup->battlefield.width - 46);
    bool is_high = tank->y > setup->battlefield.height - LABEL_REACH - 24;
    double y = is_high ? tank->y - LABEL_REACH - 16 : tank->y + LABEL_REACH - 2;
    scene_add(picture, (item_name){LAYER_OVERLAY, 'n', seat}, (placement){.x = x, .y = y + 7},
              (art){"name", {{.text = setup->seats[seat].name}}});
    scene_add(picture, (item_name){LAYER_OVERLAY, 'p', seat}, (placement){.x = x, .y = y},
              (art){"energy",
                    {PAINT(scene_side_color(setup->seats[seat].side)),
                     NUMBER(0.42 * fmin(100, fmax(0, ceil(tank->energy)))),
                     {.text = energy}}});
}

/* A wide sweep is fainter, and a melee's fainter still, or they would tint the battlefield. */
static void draw_scan(const frame *world, int seat, color own, scene *picture) {
    const tank_state *tank = &world->tanks[seat];
    double sweep = fmax(0.3, fabs(tank->radar_sweep));
    double strength = (sweep < 2 ? 0.3 : 0.05) * (world->tank_count > 4 ? 0.5 : 1);
    placement place = {tank->x, tank->y,
                       .angle = tank->radar_direction - fmax(0, tank->radar_sweep)};
    scene_add(
        picture, (item_name){LAYER_SCANS, 's', seat}, place,
        (art){"scan",
              {PAINT(either(tank->colors[PART_SCAN], own)), NUMBER(sweep), NUMBER(strength)}});
}

static void draw_tank(const scene_builder *self, const frame *world, int seat, scene *picture) {
    const tank_state *tank = &world->tanks[seat];
    color own = scene_side_color(self->setup->seats[seat].side);
    color turret = either(tank->colors[PART_TURRET], own);
    const art parts[] = {
        {"hull",
         {PAINT(either(tank->colors[PART_BODY], own)),
          PAINT(either(tank->colors[PART_TRACKS], COLOR_SET | 0x4A5461))}},
        {"gun", {PAINT(turret), PAINT(either(tank->colors[PART_GUN], turret))}},
        {"radar", {PAINT(either(tank->colors[PART_RADAR], COLOR_SET | 0xDCE3EA))}},
    };
    const double angles[] = {tank->direction, tank->gun_direction, tank->radar_direction};
    for (int i = 0; i < 3; i++) { /* every hull lies under every gun */
        scene_add(picture, (item_name){LAYER_TANKS, (char)('a' + i), seat},
                  (placement){tank->x, tank->y, .angle = angles[i]}, parts[i]);
    }
    placement upright = {.x = tank->x, .y = tank->y};
    if (self->setup->seats[seat].team[0] != '\0') { /* since teams choose their own colours */
        scene_add(picture, (item_name){LAYER_OVERLAY, 'm', seat}, upright,
                  (art){"team ring", {PAINT(own)}});
    }
    if (world->turn <= ARRIVAL_TURNS || tank->energy < 1e-6) {
        scene_add(picture, (item_name){LAYER_TANKS_ANIMATED, 's', seat}, upright,
                  (art){tank->energy < 1e-6 ? "disabled" : "arrival", {PAINT(own)}});
    }
    if (self->winners & seat_bit(seat)) {
        scene_add(picture, (item_name){LAYER_OVERLAY_ANIMATED, 'w', seat}, upright,
                  (art){.name = "winner"});
    }
    draw_scan(world, seat, own, picture);
    draw_label(self->setup, tank, seat, picture);
}

static void draw_wreck(const scene_builder *self, const frame *world, int seat, scene *picture) {
    const tank_state *tank = &world->tanks[seat];
    color body = either(tank->colors[PART_BODY], scene_side_color(self->setup->seats[seat].side));
    scene_add(picture, (item_name){LAYER_WRECKS, 's', seat},
              (placement){tank->x, tank->y, .angle = tank->direction},
              (art){"wreck", {PAINT(body)}});
    if (world->turn - self->death_turns[seat] < FIRE_TURNS) {
        scene_add(picture, (item_name){LAYER_WRECKS_ANIMATED, 's', seat},
                  (placement){.x = tank->x, .y = tank->y}, (art){.name = "fire"});
    }
}

static void draw_start(const scene_builder *self, int turn, int seat, scene *picture) {
    placement start = {.x = self->starts[seat].x, .y = self->starts[seat].y};
    art mark = {"start mark", {PAINT(scene_side_color(self->setup->seats[seat].side))}};
    scene_add(picture, (item_name){LAYER_ZONES, 's', seat}, start, mark);
    mark.name = "start pulse";
    if (turn <= 2 * ARRIVAL_TURNS) {
        scene_add(picture, (item_name){LAYER_ZONES_ANIMATED, 's', seat}, start, mark);
    }
}

void scene_builder_draw(const scene_builder *self, const frame *world, scene *picture) {
    draw_ground(self->setup, picture);
    if (self->setup->has_sentries) {
        draw_sentry_border(&self->setup->battlefield, picture);
    }
    for (int seat = 0; seat < world->tank_count; seat++) {
        draw_start(self, world->turn, seat, picture);
        (world->tanks[seat].alive ? draw_tank : draw_wreck)(self, world, seat, picture);
    }
    for (const bullet_state *bullet = world->bullets;
         world->bullet_count > 0 && bullet < world->bullets + world->bullet_count; bullet++) {
        color own = scene_side_color(self->setup->seats[bullet->owner].side);
        scene_add(
            picture, (item_name){LAYER_BULLETS, 'b', bullet->id},
            (placement){bullet->x, bullet->y, bullet->direction, .growth = bullet->power / 3 - 0.2},
            (art){"bullet", {PAINT(either(bullet->color, own))}});
    }
    scene_builder_draw_effects(self, world->turn, picture);
}
