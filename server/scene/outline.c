#include "scene/outline.h"

#include <math.h>
#include <stdio.h>

enum {
    SLOW_DELAY_MS = 100,
    SLOW_TURNS_BEFORE = 5,
    SLOW_TURNS_AFTER = 8,
    AFTERMATH_TURNS = 24, /* shown of the victory lap: until the last blast has faded */
    END_PAUSE_MS = 1500,
    MAX_SAMPLES = 2500,
    MAX_MARKS = 5000,
};

typedef struct {
    int round;
    int last_death;
    int winner; /* a seat, or -1 */
} ending;

static void note_event(const frame *world, const frame_event *event, cue_list *cues, ending *end,
                       json_t *marks) {
    bool is_death = event->type == EVENT_TANK_DIED;
    if (is_death && end->last_death != world->turn) {
        int first = world->turn - SLOW_TURNS_BEFORE;
        LIST_ADD(cues, (cue){CUE_DELAY, first < 1 ? 1 : first, world->turn + SLOW_TURNS_AFTER,
                             .ms = SLOW_DELAY_MS});
        end->last_death = world->turn;
    }
    if (event->type == EVENT_ROUND_WON && end->winner < 0) {
        end->winner = event->seat;
    }
    if (marks != NULL && (is_death || (event->type == EVENT_BULLET_HIT_TANK &&
                                       json_array_size(marks) < MAX_MARKS))) {
        json_array_append_new(marks, json_pack("{si ss si}", "turn", world->turn, "type",
                                               is_death ? "death" : "hit", "seat",
                                               is_death ? event->seat : event->other));
    }
}

static void note_energy(const frame *world, json_t *series) {
    for (int seat = 0; seat < world->tank_count; seat++) {
        const tank_state *tank = &world->tanks[seat];
        json_array_append_new(json_array_get(series, (size_t)seat),
                              json_real(tank->alive ? round(tank->energy * 10) / 10 : 0));
    }
}

static void add_ending(const scene_setup *setup, ending end, int turns, cue_list *cues) {
    if (end.last_death > 0 && end.last_death + AFTERMATH_TURNS < turns) {
        LIST_ADD(cues, (cue){CUE_SKIP, end.last_death + AFTERMATH_TURNS, .last = turns});
    }
    cue pause = {CUE_PAUSE, turns, turns, .ms = END_PAUSE_MS};
    const scene_seat *winner =
        end.winner < 0 ? &(scene_seat){.name = "Nobody"} : &setup->seats[end.winner];
    snprintf(pause.caption, sizeof pause.caption, "%s wins round %d",
             winner->team[0] == '\0' ? winner->name : winner->team, end.round);
    LIST_ADD(cues, pause);
}

bool outline_read(playback *reader, const scene_setup *setup, cue_list *cues, int *last_death,
                  json_t *timeline, failure *why) {
    int turns = playback_turn_count(reader);
    int step = 1 + (turns - 1) / MAX_SAMPLES;
    json_object_update_new(timeline,
                           json_pack("{si s[] s[]}", "energy_step", step, "energy", "marks"));
    json_t *energy = json_field(timeline, "energy");
    for (int seat = 0; seat < setup->seat_count; seat++) {
        json_array_append_new(energy, json_array());
    }
    ending end = {.winner = -1};
    for (int turn = 1; turn <= turns; turn++) {
        const frame *world = playback_next(reader, why);
        if (world == NULL) {
            return false;
        }
        end.round = world->round;
        for (size_t i = 0; i < world->event_count; i++) {
            note_event(world, &world->events[i], cues, &end, json_field(timeline, "marks"));
        }
        if (energy != NULL && (turn - 1) % step == 0) {
            note_energy(world, energy);
        }
    }
    add_ending(setup, end, turns, cues);
    *last_death = end.last_death;
    return true;
}
