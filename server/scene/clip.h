/* The pictures of a clip, and how long each is shown: some turns of a round, paced by its cues. */
#pragma once

#include "scene/cues.h"

typedef struct {
    int first, last;
} turn_span;

typedef struct {
    int turn;
    int start_ms, end_ms; /* on the clip's clock, which is the animation's too */
    const char *caption;  /* or NULL */
} clip_frame;

typedef LIST(clip_frame) clip_plan;

/* The last kill, with what led to it; or if nobody died, the round's end. */
turn_span clip_usual_span(int turns, int last_death);

/* Returns false, with the frames so far, as soon as the clip is longer than `max_ms`. */
bool clip_plan_make(const cue_list *cues, turn_span span, int max_ms, clip_plan *plan);
