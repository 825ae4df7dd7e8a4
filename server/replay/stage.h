/* Turns a round's frames into scenes. It remembers what lingers: tracks, scorches, bursts, wrecks.
 */
#pragma once

#include "engine/setup.h"
#include "replay/scene.h"

typedef struct {
    char name[64]; /* short, as it stands by the tank */
    int side;
} stage_seat;

typedef struct {
    arena_rules arena;
    bool has_sentries;
    char backdrop[128]; /* its link; empty if there is none */
    int seat_count;
    stage_seat seats[MAX_SEATS];
} stage_setup;

/* What tells a side apart, whatever colours its bots choose. */
color stage_side_color(int side);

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

/* All zeros but for `setup` is a stage before the round's first frame. */
typedef struct {
    const stage_setup *setup;
    tank_state starts[MAX_SEATS];
    int death_turns[MAX_SEATS];
    seat_set winners;
    LIST(effect) effects;
    int effect_count;
} stage;

void stage_free(stage *self);

/* Takes every frame, in order. This is cheap, so that seeking is. */
void stage_advance(stage *self, const frame *world);

/* Adds to the scene all that the frame it last took should show, but for debug drawings. */
void stage_draw(const stage *self, const frame *world, scene *picture);

/* The part of that which stage_effects.c draws. */
void stage_draw_effects(const stage *self, int turn, scene *picture);
