/* One round as it is shown: its scenes, at the pace of its cues. */
#pragma once

#include "base/json.h"
#include "replay/cues.h"
#include "replay/recording.h"
#include "replay/stage.h"

enum { SHOW_NOBODY = -1 };

/* The caller fills in the first group, and show_begin() the rest. Free it in any case. */
typedef struct {
    stage_setup setup;
    buffer recording, debug_track;
    cue_list own_cues;    /* the match's owner's */
    int followed;         /* the seat whose robot's cues apply, or SHOW_NOBODY */
    seat_set drawn_seats; /* whose debug drawings are shown */
    bool ignores_cues;

    int turns;
    cue_list cues; /* all that apply */
    playback *reader;
    stage set;
    const frame *world;
    buffer debug_lines;
    size_t debug_offset;
    bytes drawings[MAX_SEATS];
} show;

/* `timeline` is as for outline_read(), or NULL. The show must not move afterwards. */
bool show_begin(show *self, json_t *timeline, failure *why);
void show_free(show *self);

/* Replaces the scene with that of a turn. Turns must be asked for in rising order. */
bool show_draw(show *self, int turn, scene *picture, failure *why);
