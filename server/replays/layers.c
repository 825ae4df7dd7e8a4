#include "replays/layers.h"

#include <stdlib.h>

#include "base/log.h"
#include "base/memory.h"
#include "engine/setup.h"
#include "http/lists.h"
#include "replays/playback_request.h"
#include "scene/cues.h"
#include "scene/round_playback.h"
#include "scene/scene.h"
#include "scene/scene_builder.h"

enum { PIECE_BYTES = 32 * 1024 };

typedef struct {
    round_playback *round;
    turn_span left;
    int64_t frames_left;
    scene scenes[2];
    size_t sent; /* frames; the latest is in scenes[(sent - 1) % 2] */
    bool has_ended;
} layer_stream;

static void append_head(const layer_stream *stream, buffer *out) {
    json_t *names = json_array();
    for (int index = 0; index < LAYER_COUNT; index++) {
        if (stream->scenes[0].wanted >> index & 1) {
            json_array_append_new(names, json_string(LAYER_NAMES[index]));
        }
    }
    const battlefield_rules *battlefield = &stream->round->setup.battlefield;
    buffer_printf(out, "{\"layers\":");
    json_append_new(out, names, JSON_COMPACT);
    buffer_printf(out, ",\"animation_ms\":%d,\"width\":%d,\"height\":%d,\"turns\":%d,\"frames\":[",
                  SCENE_ANIMATION_MS, battlefield->width, battlefield->height,
                  stream->round->turns);
}

static bool append_frame(layer_stream *stream, buffer *out) {
    beat next = cues_next_beat(&stream->round->cues, stream->left.first, stream->left.last);
    scene *picture = &stream->scenes[stream->sent % 2];
    failure why;
    if (!round_playback_draw(stream->round, next.turn, picture, &why)) {
        log_error("cannot draw a frame: %s", why.message);
        return false;
    }
    buffer_printf(out, "%s\n{\"turn\":%d,\"delay_ms\":%d,", stream->sent == 0 ? "" : ",", next.turn,
                  next.delay_ms);
    if (next.pause != NULL) {
        buffer_printf(out, "\"pause\":");
        json_append_new(out, cue_pause_json(next.pause), JSON_COMPACT);
        buffer_printf(out, ",");
    }
    buffer_printf(out, "\"layers\":");
    scene_append_patch(out, stream->sent == 0 ? NULL : &stream->scenes[(stream->sent - 1) % 2],
                       picture);
    buffer_printf(out, "}");
    stream->sent++;
    stream->frames_left--;
    stream->left.first = next.turn + 1;
    return true;
}

static bool produce(void *state, buffer *out) {
    layer_stream *stream = state;
    if (stream->sent == 0 && !stream->has_ended) {
        append_head(stream, out);
    }
    while (!stream->has_ended && out->size < PIECE_BYTES) {
        bool more_follow = stream->left.first <= stream->left.last;
        stream->has_ended = !more_follow || stream->frames_left == 0;
        if (stream->has_ended) {
            buffer_printf(out, "\n],\"next\":");
            json_append_new(out, more_follow ? paging_cursor(stream->left.first - 1) : json_null(),
                            0);
            buffer_printf(out, "}\n");
        } else if (!append_frame(stream, out)) {
            return false;
        }
    }
    return true;
}

static void release(void *state) {
    layer_stream *stream = state;
    playback_request_close(stream->round);
    scene_free(&stream->scenes[0]);
    scene_free(&stream->scenes[1]);
    free(stream);
}

static bool handle_layers(http_request *req) {
    layer_stream *stream = memory_new(1, sizeof *stream);
    req->stream = (body_stream){stream, produce, release};
    stream->frames_left = INT32_MAX;
    int64_t after = 0;
    if (!playback_request_layers(req, &stream->scenes[0].wanted) ||
        !paging_read_cursor(req, &after) ||
        !request_read_integer(req, "limit", 1, INT32_MAX, &stream->frames_left)) {
        return false;
    }
    stream->scenes[1].wanted = stream->scenes[0].wanted;
    stream->round = playback_request_open(req, NULL);
    if (stream->round == NULL || !playback_request_span(req, stream->round, &stream->left)) {
        return false;
    }
    if (after >= stream->left.first) {
        stream->left.first = 1 + (after < stream->left.last ? (int)after : stream->left.last);
    }
    req->status = MHD_HTTP_OK;
    req->content_type = "application/json";
    return true;
}

static bool handle_timeline(http_request *req) {
    json_t *timeline = json_object();
    round_playback *round = playback_request_open(req, timeline);
    if (round == NULL) {
        json_decref(timeline);
        return false;
    }
    playback_request_close(round);
    json_append_new(&req->body, timeline, JSON_COMPACT);
    return respond_bytes(req, "application/json", bytes_of_text("\n"));
}

// clang-format off
const route LAYER_ROUTES[] = {
    {"GET", API_PREFIX "/matches/#/rounds/#/layers",   handle_layers,   ACTION_READ,
     .parameters = {"from", "to", "layers", "follow", "cues", PAGE_PARAMETERS}},
    {"GET", API_PREFIX "/matches/#/rounds/#/timeline", handle_timeline, ACTION_READ,
     .parameters = {"follow"}},
    {0},
};
// clang-format on
