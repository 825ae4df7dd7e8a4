/* Frames as Tank Royale's ticks. Both functions return a new reference. */
#pragma once

#include "wire/messages.h"

json_t *wire_tick_for_observer(const wire_game *game, const frame *world);

/* Only what that bot may know. NULL if it died in an earlier turn. */
json_t *wire_tick_for_bot(const wire_game *game, const frame *world, int seat);
