#include "rating/field.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

void field_free(ladder_field *self) {
    for (size_t i = 0; i < self->members.count; i++) {
        free(self->members.items[i].name);
        free(self->members.items[i].version);
        free(self->members.items[i].inherited.items);
    }
    free(self->members.items);
    free(self->by_id.items);
    free(self->cells);
    *self = (ladder_field){0};
}

/* Where the id is in `by_id`, or where it belongs. */
static size_t place_of(const ladder_field *self, int64_t bot_id) {
    size_t low = 0;
    for (size_t high = self->by_id.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (self->members.items[self->by_id.items[middle]].bot_id < bot_id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

size_t field_find(const ladder_field *self, int64_t bot_id) {
    size_t place = place_of(self, bot_id);
    bool found =
        place < self->by_id.count && self->members.items[self->by_id.items[place]].bot_id == bot_id;
    return found ? self->by_id.items[place] : FIELD_NOBODY;
}

static size_t add_member(ladder_field *self, int64_t bot_id, const char *name,
                         const char *version) {
    size_t index = self->members.count;
    size_t place = place_of(self, bot_id);
    LIST_ADD(
        &self->members,
        (field_member){.bot_id = bot_id, .name = text_copy(name), .version = text_copy(version)});
    LIST_ADD(&self->by_id, index);
    size_t *at = &self->by_id.items[place];
    memmove(at + 1, at, (index - place) * sizeof *at);
    *at = index;

    self->cells = memory_reserve(self->cells, &self->cell_capacity, (index * index + index) / 2 + 1,
                                 sizeof *self->cells);
    memset(field_row(self, index), 0, index * sizeof *self->cells);
    return index;
}

/* With a sign of -1 it takes the pairing out of both members' counts. */
static void count_pairing(ladder_field *self, size_t index, size_t rival, int sign) {
    field_member *both[] = {&self->members.items[index], &self->members.items[rival]};
    int64_t battles = index == rival ? 0 : field_pairing(self, index, rival).battles;
    for (size_t i = 0; battles > 0 && both[0]->active && both[1]->active && i < 2; i++) {
        both[i]->pairings += sign;
        both[i]->battles += sign * battles;
    }
}

static void count_member(ladder_field *self, size_t index, int sign) {
    for (size_t rival = 0; rival < self->members.count; rival++) {
        count_pairing(self, index, rival, sign);
    }
}

void field_enter(ladder_field *self, int64_t bot_id, const char *name, const char *version) {
    size_t index = field_find(self, bot_id);
    if (index == FIELD_NOBODY) {
        index = add_member(self, bot_id, name, version);
    }
    if (!self->members.items[index].active) {
        self->members.items[index].active = true;
        self->active_count++;
        count_member(self, index, +1);
    }
}

void field_retire(ladder_field *self, int64_t bot_id) {
    size_t index = field_find(self, bot_id);
    if (index != FIELD_NOBODY && self->members.items[index].active) {
        count_member(self, index, -1);
        self->members.items[index].active = false;
        self->active_count--;
    }
}

void field_set(ladder_field *self, int64_t bot_id, int64_t rival_id, pairing sum) {
    size_t index = field_find(self, bot_id);
    size_t rival = field_find(self, rival_id);
    if (index == FIELD_NOBODY || rival == FIELD_NOBODY) {
        return;
    }
    count_pairing(self, index, rival, -1);
    if (index > rival) {
        field_row(self, index)[rival] = sum;
    } else {
        field_row(self, rival)[index] = pairing_reversed(sum);
    }
    count_pairing(self, index, rival, +1);
}
