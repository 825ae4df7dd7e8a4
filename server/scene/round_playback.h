/* One round as it is shown: its scenes, at the pace of its cues. */
#pragma once

#include "base/json.h"
#include "recording/recording.h"
#include "scene/cues.h"
#include "scene/scene_builder.h"

enum { FOLLOW_NOBODY = -1 };

/* The caller fills in the first group, and round_playback_begin() the rest. Free it in any case. */
typedef struct {
    scene_setup setup;
    buffer recording, debug_track;
    cue_list own_cues;    /* the match's owner's */
    int followed;         /* the seat whose robot's cues apply, or FOLLOW_NOBODY */
    seat_set drawn_seats; /* whose debug drawings are shown */
    bool ignores_cues;

    int turns, last_death;
    cue_list cues; /* all that apply */
    playback *reader;
    scene_builder set;
    const frame *world;
    buffer debug_lines;
    size_t debug_offset;
    bytes drawings[MAX_SEATS];
} round_playback;

/* It fills in `timeline`, unless that is NULL. The playback must not move afterwards. */
bool round_playback_begin(round_playback *self, json_t *timeline, failure *why);
void round_playback_free(round_playback *self);

/* Replaces the scene with that of a turn. Turns must be asked for in rising order. */
bool round_playback_draw(round_playback *self, int turn, scene *picture, failure *why);
