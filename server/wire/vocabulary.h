/* The protocol's names for a tank's numbers, its colours and the events, for writing and reading.
 */
#pragma once

#include "base/json.h"
#include "engine/frame.h"

typedef struct {
    const char *name;
    size_t offset; /* of a double in a tank_state */
} wire_number;

enum { WIRE_TANK_NUMBER_COUNT = 12 };
extern const wire_number WIRE_TANK_NUMBERS[WIRE_TANK_NUMBER_COUNT];

/* For each event_type: its name, and the members that hold its own tank and the other, or NULL. */
typedef struct {
    const char *type, *own, *other;
} wire_event_words;

extern const wire_event_words WIRE_EVENTS[EVENT_TYPE_COUNT];

/* An unset colour is left out. */
void wire_put_color(json_t *object, const char *name, color shade);
void wire_put_colors(json_t *object, const color shades[PART_COUNT]);

/* Reads #RGB or #RRGGBB. Anything else is unset. */
color wire_read_color(const json_t *object, const char *name);

/* Leaves a part alone unless the object has a valid colour for it. */
void wire_read_colors(const json_t *object, color shades[PART_COUNT]);
