/* Loading the round that a request's path names, to be shown as its parameters say. */
#pragma once

#include "http/request.h"
#include "scene/clip.h"
#include "scene/round_playback.h"
#include "scene/scene.h"

enum { BACKDROP_MAX_BYTES = 2 * 1024 * 1024 };

/* NULL on failure. `timeline` is as for round_playback_begin(). */
round_playback *playback_request_open(http_request *req, json_t *timeline);
void playback_request_close(round_playback *round);

/* All of them, unless ?layers= names some. */
bool playback_request_layers(http_request *req, layer_set *wanted);

/* By ?from= and ?to=. The end may lie past the round's, and is cut to it. */
bool playback_request_span(http_request *req, const round_playback *round, turn_span *span);

/* The media type of a PNG, JPEG or WebP image, by its first bytes; or else NULL. */
const char *backdrop_type(bytes image);

/* Appends at most so many bytes of the image of the match's ladder, or nothing if there is none. */
bool backdrop_read(database *db, int64_t match_id, int size_limit, buffer *out, failure *why);
