/* A ladder in memory: its members, and the pairing between each two of them. */
#pragma once

#include <stdbool.h>

#include "base/memory.h"
#include "rating/pairing.h"

/* The pairings of this many take 252 MB. */
enum { FIELD_MAX_ACTIVE = 3000 };

typedef struct {
    int64_t rival_id;
    pairing sum; /* from the bot's side */
} rival_pairing;

typedef LIST(rival_pairing) rival_pairings;

typedef struct {
    int64_t bot_id;
    char *name, *version;
    bool active;
    int64_t pairings, battles; /* against active members */
    rival_pairings
        inherited; /* its last version's, while it is provisional; the field frees them */
} field_member;

/* All zeros is an empty field. Members keep their index; a retired one just stops counting. */
typedef struct {
    LIST(field_member) members;
    size_t active_count;
    LIST(size_t) by_id; /* their indexes, in the order of their bots' ids */
    pairing *cells;     /* a triangle: a row for each member, against those before it */
    size_t cell_capacity;
} ladder_field;

#define FIELD_NOBODY SIZE_MAX

void field_free(ladder_field *self);

/* The member's index, or FIELD_NOBODY. */
size_t field_find(const ladder_field *self, int64_t bot_id);

/* Both do nothing if it is so already. */
void field_enter(ladder_field *self, int64_t bot_id, const char *name, const char *version);
void field_retire(ladder_field *self, int64_t bot_id);

/* Replaces a pairing, given from the first bot's side. Does nothing unless both are members. */
void field_set(ladder_field *self, int64_t bot_id, int64_t rival_id, pairing sum);

/* Whether more than one in 50 of the rivals are yet to be met. */
static inline bool pairings_are_provisional(int64_t pairings, int64_t rivals) {
    return pairings == 0 || 50 * (rivals - pairings) > rivals;
}

static inline bool field_is_provisional(const ladder_field *self, size_t index) {
    return pairings_are_provisional(self->members.items[index].pairings,
                                    (int64_t)self->active_count - 1);
}

/* The cells of a member against those of a lower index, in order. */
static inline pairing *field_row(const ladder_field *self, size_t index) {
    return self->cells + (index * index - index) / 2;
}

/* From the side of the first, which must not be the second. */
static inline pairing field_pairing(const ladder_field *self, size_t index, size_t rival) {
    return index > rival ? field_row(self, index)[rival]
                         : pairing_reversed(field_row(self, rival)[index]);
}
