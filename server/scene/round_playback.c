#include "scene/round_playback.h"

#include <stdlib.h>

#include "base/text.h"
#include "recording/debug_track.h"
#include "scene/outline.h"

static void add_cues(cue_list *cues, const cue_list *more) {
    for (size_t i = 0; i < more->count; i++) {
        LIST_ADD(cues, more->items[i]);
    }
}

static void add_robots_cues(round_playback *self) {
    cue_list found = {0};
    debug_line line;
    for (size_t offset = 0; debug_next_line(&self->debug_lines, &offset, &line);) {
        if (!line.is_drawing && line.seat == self->followed) {
            char *property = text_format("%.*s", (int)line.content.size, line.content.data);
            cues_add_property(&found, line.turn, property);
            free(property);
        }
    }
    /* A caption can tell as much of a robot's mind as its drawing does. */
    for (size_t i = 0; i < found.count && !(self->drawn_seats & seat_bit(self->followed)); i++) {
        found.items[i].caption[0] = '\0';
    }
    add_cues(&self->cues, &found);
    free(found.items);
}

static json_t *cues_json(const round_playback *round) {
    json_t *rows = json_array();
    for (size_t i = 0; i < round->cues.count; i++) {
        const cue *each = &round->cues.items[i];
        json_t *row =
            json_pack("{ss si si}", "kind", CUE_KIND_NAMES[each->kind], "from", each->first, "to",
                      each->last < round->turns ? each->last : round->turns);
        json_object_update_new(row, cue_pause_json(each));
        json_array_append_new(rows, row);
    }
    return rows;
}

static void complete_timeline(const round_playback *round, json_t *timeline) {
    json_t *seats = json_array();
    for (const scene_seat *seat = round->setup.seats;
         seat < round->setup.seats + round->setup.seat_count; seat++) {
        json_array_append_new(
            seats,
            json_pack("{ss ss? si so}", "name", seat->name, "team",
                      seat->team[0] == '\0' ? NULL : seat->team, "entrant", seat->side, "color",
                      json_sprintf("#%06x", scene_side_color(seat->side) & 0xFFFFFF)));
    }
    json_object_update_new(timeline, json_pack("{si so so}", "turns", round->turns, "seats", seats,
                                               "cues", cues_json(round)));
}

bool round_playback_begin(round_playback *self, json_t *timeline, failure *why) {
    playback *first_pass = playback_open(buffer_bytes(&self->recording), why);
    bool good =
        first_pass != NULL &&
        outline_read(first_pass, &self->setup, &self->cues, &self->last_death, timeline, why) &&
        debug_unpack(buffer_bytes(&self->debug_track), &self->debug_lines, why);
    playback_close(first_pass);
    self->reader = good ? playback_open(buffer_bytes(&self->recording), why) : NULL;
    if (self->reader == NULL) {
        why->kind = FAILURE_SYSTEM; /* a recording that does not open is never the client's fault */
        return false;
    }
    self->turns = playback_turn_count(self->reader);
    self->set.setup = &self->setup;
    add_robots_cues(self);
    buffer_free(&self->debug_track);
    if (self->drawn_seats == 0) {
        buffer_free(&self->debug_lines);
    }
    add_cues(&self->cues, &self->own_cues);
    self->cues.count = self->ignores_cues ? 0 : self->cues.count;
    if (timeline != NULL) {
        complete_timeline(self, timeline);
    }
    return true;
}

void round_playback_free(round_playback *self) {
    buffer_free(&self->recording);
    buffer_free(&self->debug_track);
    buffer_free(&self->debug_lines);
    free(self->own_cues.items);
    free(self->cues.items);
    playback_close(self->reader);
    scene_builder_free(&self->set);
}

static void take_drawings(round_playback *self, int turn) {
    debug_line line;
    for (size_t next = self->debug_offset;
         debug_next_line(&self->debug_lines, &next, &line) && line.turn <= turn;
         self->debug_offset = next) {
        if (line.is_drawing) {
            self->drawings[line.seat] = line.content;
        }
    }
}

bool round_playback_draw(round_playback *self, int turn, scene *picture, failure *why) {
    while (self->world == NULL || self->world->turn < turn) {
        self->world = playback_next(self->reader, why);
        if (self->world == NULL) {
            return false;
        }
        scene_builder_advance(&self->set, self->world);
    }
    take_drawings(self, turn);
    scene_clear(picture);
    scene_builder_draw(&self->set, self->world, picture);
    for (int seat = 0; seat < self->world->tank_count; seat++) {
        bool has_shapes = self->drawings[seat].size > sizeof "[]";
        if (has_shapes && (self->drawn_seats & seat_bit(seat)) && self->world->tanks[seat].alive) {
            scene_add_shapes(picture, (item_name){LAYER_OVERLAY, 'd', seat}, self->drawings[seat]);
        }
    }
    scene_finish(picture);
    return true;
}
