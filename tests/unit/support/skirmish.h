/* Rounds on the real engines between tanks that act at random: lifelike frames, without a JVM. */
#pragma once

#include "engine/frame.h"

typedef struct {
    bool classic;
    int tank_count;
    int max_turns;
    uint64_t seed;
} skirmish;

/* Plays one round, and shows each frame from turn 1. */
void skirmish_play(skirmish plan, void (*on_frame)(void *context, const frame *world),
                   void *context);
