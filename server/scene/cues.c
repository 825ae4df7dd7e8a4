#include "scene/cues.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

const char *const CUE_KIND_NAMES[] = {"delay", "pause", "skip", NULL};

/* A robot that cues on every turn would make each frame slow to pace. */
enum { MAX_CUES = 2000 };

static int end_of_skip(const cue_list *cues, int turn) {
    int end = turn;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = 0; i < cues->count; i++) {
            const cue *each = &cues->items[i];
            if (each->kind == CUE_SKIP && each->first <= end && end < each->last) {
                end = each->last;
                has_grown = true;
            }
        }
    }
    return end;
}

beat cues_next_beat(const cue_list *cues, int turn, int last) {
    int end = end_of_skip(cues, turn);
    for (size_t i = 0; i < cues->count; i++) {
        const cue *each = &cues->items[i];
        end =
            each->kind == CUE_PAUSE && turn <= each->first && each->first < end ? each->first : end;
    }
    beat next = {end < last ? end : last, CUE_USUAL_DELAY_MS, NULL};
    for (size_t i = 0; i < cues->count; i++) {
        const cue *each = &cues->items[i];
        if (each->kind == CUE_DELAY && each->first <= next.turn && next.turn <= each->last) {
            next.delay_ms = each->ms;
        } else if (each->kind == CUE_PAUSE && each->first == next.turn) {
            next.pause = each;
        }
    }
    return next;
}

/* The cue of that kind which a robot has left running, or NULL. */
static cue *find_open(const cue_list *cues, cue_kind kind) {
    for (size_t i = cues->count; i-- > 0;) {
        if (cues->items[i].kind == kind) {
            return cues->items[i].last == INT32_MAX ? &cues->items[i] : NULL;
        }
    }
    return NULL;
}

static void set_running(cue_list *cues, cue wanted, bool is_on) {
    cue *running = find_open(cues, wanted.kind);
    if (running != NULL && is_on && running->ms == wanted.ms) {
        return;
    }
    if (running != NULL) {
        running->last = wanted.first - 1;
    }
    if (is_on && cues->count < MAX_CUES) {
        LIST_ADD(cues, wanted);
    }
}

/* Reads the milliseconds that the text starts with, if it does, and moves past them. */
static int take_ms(const char **text) {
    size_t digits = strspn(*text, "0123456789");
    if (digits == 0 || strchr(" ", (*text)[digits]) == NULL) {
        return CUE_UNTIL_RESUMED;
    }
    long ms = strtol(*text, NULL, 10);
    *text += digits + strspn(*text + digits, " ");
    return ms < CUE_MAX_MS ? (int)ms : CUE_MAX_MS;
}

void cues_add_property(cue_list *cues, int turn, const char *property) {
    const char *value = property + strcspn(property, "=");
    value += *value == '=';
    cue wanted = {.first = turn > 0 ? turn : 1, .last = INT32_MAX};
    if (text_starts_with(property, "replay.recording=")) {
        wanted.kind = CUE_SKIP;
        set_running(cues, wanted, text_equal(value, "off") || text_equal(value, "false"));
    } else if (text_starts_with(property, "replay.delay=")) {
        wanted.ms = take_ms(&value);
        set_running(cues, wanted, wanted.ms >= 0);
    } else if (text_starts_with(property, "replay.pause=") && value[0] != '\0' &&
               cues->count < MAX_CUES) {
        wanted = (cue){CUE_PAUSE, wanted.first, wanted.first, .ms = take_ms(&value)};
        snprintf(wanted.caption, sizeof wanted.caption, "%s", value);
        text_mend(wanted.caption, strlen(wanted.caption));
        LIST_ADD(cues, wanted);
    }
}

json_t *cue_pause_json(const cue *pause) {
    return json_pack("{so ss}", "ms",
                     pause->ms == CUE_UNTIL_RESUMED ? json_null() : json_integer(pause->ms),
                     "caption", pause->caption);
}
