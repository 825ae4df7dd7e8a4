/* Cues pace a replay. They change how it is shown, never what is stored. */
#pragma once

#include <stdbool.h>

#include "base/json.h"
#include "base/memory.h"

typedef enum { CUE_DELAY, CUE_PAUSE, CUE_SKIP } cue_kind;

/* A list that NULL ends, in the order of the enum. */
extern const char *const CUE_KIND_NAMES[];

enum {
    CUE_USUAL_DELAY_MS = 33,
    CUE_MAX_MS = 60000,
    CUE_UNTIL_RESUMED = -1,
    CUE_MAX_CAPTION_BYTES = 200
};

typedef struct {
    cue_kind kind;
    int first, last; /* turns, ends included; a pause has only the first */
    int ms;          /* the delay, or the length of the pause */
    char caption[CUE_MAX_CAPTION_BYTES + 1];
} cue;

/* A new {ms, caption}. */
json_t *cue_pause_json(const cue *pause);

/* Where two delays or two pauses meet, the later in the list counts. */
typedef LIST(cue) cue_list;

typedef struct {
    int turn; /* the one to show */
    int delay_ms;
    const cue *pause; /* or NULL */
} beat;

/*
 * What to show next, from a turn on. Turns with recording off are shown as the last of them, unless
 * a pause or `last` comes sooner.
 */
beat cues_next_beat(const cue_list *cues, int turn, int last);

/* Takes in a robot's setDebugProperty(), as KEY=VALUE. What it sets holds until it is set again. */
void cues_add_property(cue_list *cues, int turn, const char *property);
