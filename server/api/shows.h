/* Loading the round that a request's path names, to be shown as its parameters say. */
#pragma once

#include "api/exchange.h"
#include "scene/round_playback.h"

/* NULL on failure. `timeline` is as for round_playback_begin(). */
round_playback *shows_open(exchange *call, json_t *timeline);
void shows_close(round_playback *round);

/* All of them, unless ?layers= names some. */
bool shows_read_layers(exchange *call, layer_set *wanted);

typedef struct {
    int first, last;
} turn_span;

/* By ?from= and ?to=. The end may lie past the round's, and is cut to it. */
bool shows_read_span(exchange *call, const round_playback *round, turn_span *span);

enum { BACKDROP_MAX_BYTES = 2 * 1024 * 1024 };

/* The media type of a PNG, JPEG or WebP image, by its first bytes; or else NULL. */
const char *backdrop_type(bytes image);
