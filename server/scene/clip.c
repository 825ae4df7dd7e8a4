#include "scene/clip.h"

enum {
    SHORTEST_FRAME_MS = 60, /* so every second turn is shown, at the usual pace */
    HELD_FRAME_MS = 100,    /* the animation goes on while a turn is held */
    ENDLESS_PAUSE_MS = 2000,
    TURNS_BEFORE_KILL = 60,
    TURNS_AFTER_KILL = 24,
    LONGEST_VICTORY_LAP = 160,
};

turn_span clip_usual_span(int turns, int last_death) {
    int moment = last_death > 0 ? last_death : turns;
    bool ends_round = turns - moment <= LONGEST_VICTORY_LAP;
    return (turn_span){moment > TURNS_BEFORE_KILL ? moment - TURNS_BEFORE_KILL : 1,
                       ends_round ? turns : moment + TURNS_AFTER_KILL};
}

static int length_of(const clip_plan *plan) {
    return plan->count == 0 ? 0 : plan->items[plan->count - 1].end_ms;
}

static void add_beat(clip_plan *plan, beat next) {
    int ms = next.delay_ms;
    if (next.pause != NULL) {
        ms += next.pause->ms == CUE_UNTIL_RESUMED ? ENDLESS_PAUSE_MS : next.pause->ms;
    }
    int start_ms = length_of(plan);
    int count = ms < HELD_FRAME_MS ? 1 : ms / HELD_FRAME_MS;
    for (int i = 0; i < count; i++) {
        LIST_ADD(plan,
                 (clip_frame){next.turn, start_ms + ms * i / count, start_ms + ms * (i + 1) / count,
                              next.pause == NULL ? NULL : next.pause->caption});
    }
}

bool clip_plan_make(const cue_list *cues, turn_span span, int max_ms, clip_plan *plan) {
    for (beat next = {.turn = span.first - 1};
         next.turn < span.last && length_of(plan) <= max_ms;) {
        next = cues_next_beat(cues, next.turn + 1, span.last);
        clip_frame *latest = plan->count == 0 ? NULL : &plan->items[plan->count - 1];
        bool stands_out = next.pause != NULL || next.delay_ms >= SHORTEST_FRAME_MS;
        if (latest != NULL && !stands_out &&
            latest->end_ms - latest->start_ms < SHORTEST_FRAME_MS) {
            latest->end_ms += next.delay_ms;
        } else {
            add_beat(plan, next);
        }
    }
    return length_of(plan) <= max_ms;
}
