/* Turns a round's frames into scenes. It remembers what lingers: tracks, scorches, bursts, wrecks.
 */
#pragma once

#include "engine/setup.h"
#include "scene/scene.h"

typedef struct {
    char name[64]; /* short, as it stands by the tank */
    char team[64]; /* likewise; empty unless its side has several tanks */
    int side;
} scene_seat;

typedef struct {
    battlefield_rules battlefield;
    bool has_sentries;
    char backdrop[128]; /* its link; empty if there is none */
    int seat_count;
    scene_seat seats[MAX_SEATS];
} scene_setup;

/* A tank as its bot describes it. */
typedef struct {
    const char *name;
    bool is_classic;
    int side;
    const char *bot_name, *bot_version; /* its team's, if it is in one */
    const char *owner;                  /* "" in a local match */
} scene_tank;

/* Sets the seats. Where namesakes or two versions of a bot meet, their names say which is which. */
void scene_setup_seats(scene_setup *setup, const scene_tank *tanks, int count);

/* What tells a side apart, whatever colours its bots choose. */
color scene_side_color(int side);

typedef enum {
    EFFECT_TRACK,
    EFFECT_SCORCH,
    EFFECT_SMOKE,
    EFFECT_FLASH,
    EFFECT_BURST,
    EFFECT_BLAST,
    EFFECT_SPARK,
    EFFECT_DAMAGE,
} effect_kind;

typedef struct {
    effect_kind kind;
    int number, turn; /* the first counts through the round, and names its item */
    double x, y, angle;
    double size; /* its scale; or for EFFECT_DAMAGE, the energy lost */
} effect;

/* All zeros but for `setup` is a builder before the round's first frame. */
typedef struct {
    const scene_setup *setup;
    tank_state starts[MAX_SEATS];
    int death_turns[MAX_SEATS];
    seat_set winners;
    LIST(effect) effects;
    int effect_count;
} scene_builder;

void scene_builder_free(scene_builder *self);

/* Takes every frame, in order. This is cheap, so that seeking is. */
void scene_builder_advance(scene_builder *self, const frame *world);

/* Adds to the scene all that the frame it last took should show, but for debug drawings. */
void scene_builder_draw(const scene_builder *self, const frame *world, scene *picture);

/* The part of that which effects.c draws. */
void scene_builder_draw_effects(const scene_builder *self, int turn, scene *picture);
