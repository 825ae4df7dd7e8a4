/* The route that serves a round's frames. They are streamed: a melee's run to many megabytes. */
#include "api/handlers.h"

#include <stdlib.h>

#include "api/paging.h"
#include "base/log.h"
#include "base/memory.h"
#include "recording/frame_json.h"
#include "recording/recording.h"
#include "store/matches.h"
#include "store/rounds.h"

enum { PIECE_BYTES = 32 * 1024 };

typedef struct {
    int64_t first, last; /* turns, ends included */
    int64_t limit;
} turn_range;

typedef struct {
    playback *reader;
    int64_t match_id;
    int64_t first, last;
    bool more_follow;
    int64_t turn; /* the latest that was read */
    bool begun, ended;
} frame_stream;

static bool read_range(exchange *call, turn_range *range) {
    *range = (turn_range){1, INT32_MAX, INT32_MAX};
    int64_t after = 0;
    if (!exchange_read_integer(call, "from", 1, INT32_MAX, &range->first) ||
        !exchange_read_integer(call, "to", range->first, INT32_MAX, &range->last) ||
        !exchange_read_integer(call, "limit", 1, INT32_MAX, &range->limit) ||
        !paging_read_cursor(call, &after)) {
        return false;
    }
    if (after >= range->first) {
        range->first = (after < INT32_MAX ? after : INT32_MAX) + 1;
    }
    return true;
}

static bool append_next_frame(frame_stream *stream, buffer *out) {
    failure why;
    const frame *world = playback_next(stream->reader, &why);
    if (world == NULL) {
        log_error("match %lld: %s", (long long)stream->match_id, why.message);
        return false;
    }
    if (++stream->turn >= stream->first) {
        buffer_printf(out, stream->turn == stream->first ? "\n" : ",\n");
        frame_json_append(out, world, FRAME_JSON_RECORDED);
    }
    return true;
}

static bool produce(void *state, buffer *out) {
    frame_stream *stream = state;
    if (!stream->begun) {
        buffer_printf(out, "{\"items\":[");
        stream->begun = true;
    }
    while (stream->turn < stream->last && out->size < PIECE_BYTES) {
        if (!append_next_frame(stream, out)) {
            return false;
        }
    }
    if (stream->turn == stream->last && !stream->ended) {
        buffer_printf(out, "\n],\"next\":");
        json_append_new(out, stream->more_follow ? paging_cursor(stream->last) : json_null(), 0);
        buffer_printf(out, "}\n");
        stream->ended = true;
    }
    return true;
}

static void release(void *state) {
    frame_stream *stream = state;
    playback_close(stream->reader);
    free(stream);
}

static playback *open_round(exchange *call) {
    match_list found;
    buffer chunk = {0};
    playback *reader = NULL;
    if (store_get_match(call->db, call->ids[0], &found, &call->why) &&
        store_read_recording(call->db, &found.items[0], call->ids[1], &chunk, &call->why)) {
        reader = playback_open(buffer_bytes(&chunk), &call->why);
        call->why.kind = FAILURE_SYSTEM; /* a recording that does not open is never the client's */
    }
    buffer_free(&chunk);
    match_list_free(&found);
    return reader;
}

bool handle_list_frames(exchange *call) {
    turn_range range;
    playback *reader = read_range(call, &range) ? open_round(call) : NULL;
    if (reader == NULL) {
        return false;
    }
    int64_t end =
        range.last < playback_turn_count(reader) ? range.last : playback_turn_count(reader);
    bool more_follow = end - range.first >= range.limit;
    frame_stream *stream = memory_new(1, sizeof *stream);
    *stream = (frame_stream){.reader = reader,
                             .match_id = call->ids[0],
                             .first = range.first,
                             .last = more_follow ? range.first + range.limit - 1 : end,
                             .more_follow = more_follow};
    call->status = MHD_HTTP_OK;
    call->content_type = "application/json";
    call->stream = (body_stream){stream, produce, release};
    return true;
}
