#include "replays/frames.h"

#include <stdlib.h>
#include <zlib.h>

#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "engine/frame.h"
#include "http/lists.h"
#include "matches/matches.h"
#include "matches/observer_stream.h"
#include "matches/rounds.h"
#include "play/summary.h"
#include "recording/frame_json.h"
#include "recording/recording.h"

enum { PIECE_BYTES = 32 * 1024 };
enum { GZIP_WINDOW = 16 + MAX_WBITS };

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

static bool read_range(http_request *req, turn_range *range) {
    *range = (turn_range){1, INT32_MAX, INT32_MAX};
    int64_t after = 0;
    if (!request_read_integer(req, "from", 1, INT32_MAX, &range->first) ||
        !request_read_integer(req, "to", range->first, INT32_MAX, &range->last) ||
        !request_read_integer(req, "limit", 1, INT32_MAX, &range->limit) ||
        !paging_read_cursor(req, &after)) {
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

static bool produce_frames(void *state, buffer *out) {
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

static void release_frames(void *state) {
    frame_stream *stream = state;
    playback_close(stream->reader);
    free(stream);
}

static playback *open_round(http_request *req) {
    match_list found;
    buffer chunk = {0};
    playback *reader = NULL;
    if (match_get(req->db, &req->who, req->ids[0], &found, &req->why) &&
        round_read_recording(req->db, &found.items[0], req->ids[1], &chunk, &req->why)) {
        reader = playback_open(buffer_bytes(&chunk), &req->why);
        req->why.kind = FAILURE_SYSTEM; /* a recording that does not open is never the client's */
    }
    buffer_free(&chunk);
    match_list_free(&found);
    return reader;
}

static bool handle_list_frames(http_request *req) {
    turn_range range;
    playback *reader = read_range(req, &range) ? open_round(req) : NULL;
    if (reader == NULL) {
        return false;
    }
    int64_t end =
        range.last < playback_turn_count(reader) ? range.last : playback_turn_count(reader);
    bool more_follow = end - range.first >= range.limit;
    frame_stream *stream = memory_new(1, sizeof *stream);
    *stream = (frame_stream){.reader = reader,
                             .match_id = req->ids[0],
                             .first = range.first,
                             .last = more_follow ? range.first + range.limit - 1 : end,
                             .more_follow = more_follow};
    req->status = MHD_HTTP_OK;
    req->content_type = "application/json";
    req->stream = (body_stream){stream, produce_frames, release_frames};
    return true;
}

typedef struct {
    observer_stream *messages;
    z_stream zip;
    buffer line;
} export_stream;

static void compress_line(export_stream *stream, int flush, buffer *out) {
    z_stream *zip = &stream->zip;
    zip->next_in = stream->line.data;
    zip->avail_in = (uInt)stream->line.size;
    do {
        zip->next_out = buffer_extend(out, PIECE_BYTES);
        zip->avail_out = PIECE_BYTES;
        deflate(zip, flush);
        out->size -= zip->avail_out;
    } while (zip->avail_out == 0);
    stream->line.size = 0;
}

static bool produce_export(void *state, buffer *out) {
    export_stream *stream = state;
    while (out->size == 0 && !observer_stream_has_ended(stream->messages)) {
        json_t *message = NULL;
        failure why;
        if (!observer_stream_next(stream->messages, &message, &why)) {
            log_error("match %lld: %s", (long long)observer_stream_match(stream->messages)->id,
                      why.message);
            return false;
        }
        json_append_new(&stream->line, message, JSON_COMPACT);
        buffer_append(&stream->line, "\n", 1);
        compress_line(stream, observer_stream_has_ended(stream->messages) ? Z_FINISH : Z_NO_FLUSH,
                      out);
    }
    return true;
}

static void release_export(void *state) {
    export_stream *stream = state;
    deflateEnd(&stream->zip);
    observer_stream_close(stream->messages);
    buffer_free(&stream->line);
    free(stream);
}

static bool check_exportable(const match_summary *match, failure *why) {
    if (match->is_pruned) {
        return replay_refuse_pruned(match, why);
    }
    if (!match_state_has_ended(match->state)) {
        return FAIL(why, FAILURE_CONFLICT, "match %lld is still %s; wait for it to end",
                    (long long)match->id, match_state_name(match->state));
    }
    return match->rounds_played > 0 ||
           FAIL(why, FAILURE_CONFLICT, "match %lld played no round", (long long)match->id);
}

static bool handle_export_battle(http_request *req) {
    export_stream *stream = memory_new(1, sizeof *stream);
    stream->messages = observer_stream_open(req->db, &req->who, req->ids[0], &req->why);
    bool ready = stream->messages != NULL &&
                 check_exportable(observer_stream_match(stream->messages), &req->why) &&
                 (deflateInit2(&stream->zip, 3, Z_DEFLATED, GZIP_WINDOW, 8, 0) == Z_OK ||
                  FAIL(&req->why, FAILURE_SYSTEM, "zlib cannot start"));
    if (!ready) {
        release_export(stream);
        return false;
    }
    req->status = MHD_HTTP_OK;
    req->content_type = "application/gzip";
    req->disposition =
        text_format("attachment; filename=\"match-%lld.battle.gz\"", (long long)req->ids[0]);
    req->stream = (body_stream){stream, produce_export, release_export};
    return true;
}

// clang-format off
const route FRAME_ROUTES[] = {
    {"GET", API_PREFIX "/matches/#/rounds/#/frames",  handle_list_frames,   ACTION_READ,
     .parameters = {"from", "to", PAGE_PARAMETERS}},
    {"GET", API_PREFIX "/matches/#/replay.battle.gz", handle_export_battle, .action = ACTION_READ},
    {0},
};
// clang-format on
