/* What a frame's events leave behind, and how that fades. */
#include "scene/scene_builder.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { TURNS_PER_TRACK = 3, TURNS_PER_SWEEP = 32 };

static const struct {
    const char *art;
    layer target;
    int lifetime;
    int steps;     /* it fades in so many, so that the layers of long-lived ones seldom change */
    double growth; /* over its life, as a part of its size */
} EFFECTS[] = {
    [EFFECT_TRACK] = {"track", LAYER_TRACE, 72, 4, 0},
    [EFFECT_SCORCH] = {"scorch", LAYER_MARKS, 480, 4, 0},
    [EFFECT_SMOKE] = {"smoke", LAYER_MARKS_ANIMATED, 48, 4, 0},
    [EFFECT_FLASH] = {"flash", LAYER_BULLETS_ANIMATED, 2, 2, 0},
    [EFFECT_BURST] = {"burst", LAYER_BULLETS_ANIMATED, 10, 10, 0.8},
    [EFFECT_BLAST] = {"burst", LAYER_BULLETS_ANIMATED, 22, 22, 1.2},
    [EFFECT_SPARK] = {"spark", LAYER_WALLS_ANIMATED, 6, 6, 0.6},
    [EFFECT_DAMAGE] = {"damage", LAYER_OVERLAY_ANIMATED, 28, 28, 0},
};

void scene_builder_free(scene_builder *self) {
    free(self->effects.items);
}

static void add(scene_builder *self, int turn, effect_kind kind, placement where, double size) {
    LIST_ADD(&self->effects,
             (effect){kind, ++self->effect_count, turn, where.x, where.y, where.angle, size});
}

static placement at_tank(const tank_state *tank, double angle) {
    return (placement){.x = tank->x, .y = tank->y, .angle = angle};
}

static placement at_nearest_wall(const battlefield_rules *battlefield, double x, double y) {
    bool is_side = fmin(x, battlefield->width - x) < fmin(y, battlefield->height - y);
    return (placement){.x = is_side ? battlefield->width * round(x / battlefield->width) : x,
                       .y = is_side ? y : battlefield->height * round(y / battlefield->height)};
}

static void add_hit(scene_builder *self, const frame *world, const frame_event *event) {
    const tank_state *victim = &world->tanks[event->other];
    /* On the side that the bullet came from, where the tank does not hide it. */
    double radians = event->bullet.direction * M_PI / 180;
    placement spot = {.x = victim->x - 20 * cos(radians), .y = victim->y - 20 * sin(radians)};
    add(self, world->turn, EFFECT_SMOKE, spot, 1);
    spot.angle = event->bullet.direction;
    add(self, world->turn, EFFECT_SCORCH, spot, 0.5 + event->bullet.power / 4);
    add(self, world->turn, EFFECT_BURST, spot, 0.5 + event->bullet.power / 5);
    add(self, world->turn, EFFECT_DAMAGE, (placement){.x = victim->x - 34, .y = victim->y},
        event->damage);
}

static void take_event(scene_builder *self, const frame *world, const frame_event *event) {
    const tank_state *tank = &world->tanks[event->seat];
    const bullet_state *bullet = &event->bullet;
    const battlefield_rules *battlefield = &self->setup->battlefield;
    switch (event->type) {
    case EVENT_BULLET_FIRED:
        add(self, world->turn, EFFECT_FLASH, at_tank(tank, bullet->direction), 1);
        break;
    case EVENT_BULLET_HIT_TANK:
        add_hit(self, world, event);
        break;
    case EVENT_BULLET_HIT_BULLET:
        add(self, world->turn, EFFECT_BURST, (placement){.x = bullet->x, .y = bullet->y}, 0.5);
        break;
    case EVENT_BULLET_HIT_WALL:
        add(self, world->turn, EFFECT_SPARK, at_nearest_wall(battlefield, bullet->x, bullet->y),
            0.7);
        break;
    case EVENT_TANK_HIT_WALL:
        add(self, world->turn, EFFECT_SPARK, at_nearest_wall(battlefield, tank->x, tank->y), 1.6);
        break;
    case EVENT_TANK_DIED:
        self->death_turns[event->seat] = world->turn;
        add(self, world->turn, EFFECT_BLAST, at_tank(tank, 0), 1.8);
        break;
    case EVENT_ROUND_WON:
        self->winners |= seat_bit(event->seat);
        break;
    default:
        break;
    }
}

static bool is_alive(const effect *each, int turn) {
    return turn - each->turn < EFFECTS[each->kind].lifetime;
}

static void forget_old_effects(scene_builder *self, int turn) {
    size_t kept = 0;
    for (size_t i = 0; i < self->effects.count; i++) {
        if (is_alive(&self->effects.items[i], turn)) {
            self->effects.items[kept++] = self->effects.items[i];
        }
    }
    self->effects.count = kept;
}

void scene_builder_advance(scene_builder *self, const frame *world) {
    if (world->turn % TURNS_PER_SWEEP == 0) {
        forget_old_effects(self, world->turn);
    }
    for (int seat = 0; seat < world->tank_count; seat++) {
        const tank_state *tank = &world->tanks[seat];
        if (world->turn == 1) {
            self->starts[seat] = *tank;
        }
        if (world->turn % TURNS_PER_TRACK == 0 && tank->alive && fabs(tank->speed) > 1) {
            add(self, world->turn, EFFECT_TRACK, at_tank(tank, tank->direction), 1);
        }
    }
    for (size_t i = 0; i < world->event_count; i++) {
        take_event(self, world, &world->events[i]);
    }
}

static void draw_effect(const effect *each, int turn, scene *picture) {
    int steps = EFFECTS[each->kind].steps;
    int step = (turn - each->turn) * steps / EFFECTS[each->kind].lifetime;
    double age = (double)step / steps;
    placement place = {each->x, each->y, each->angle,
                       each->size * (1 + age * EFFECTS[each->kind].growth) - 1, age};
    char text[32] = "";
    if (each->kind == EFFECT_DAMAGE) {
        snprintf(text, sizeof text, "\u2212%.3g", round(each->size * 10) / 10);
        place = (placement){each->x, each->y + 24 * age, .fading = age * age};
    }
    scene_add(picture, (item_name){EFFECTS[each->kind].target, 'e', each->number}, place,
              (art){EFFECTS[each->kind].art, {{.text = text}}});
}

void scene_builder_draw_effects(const scene_builder *self, int turn, scene *picture) {
    for (size_t i = 0; i < self->effects.count; i++) {
        if (is_alive(&self->effects.items[i], turn)) {
            draw_effect(&self->effects.items[i], turn, picture);
        }
    }
}
