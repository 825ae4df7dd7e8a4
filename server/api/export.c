/* The route that serves a match in Tank Royale's recording format: gzipped messages, one a line. */
#include "api/handlers.h"

#include <stdlib.h>
#include <zlib.h>

#include "api/feed.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "store/rounds.h"

enum { GZIP_WINDOW = 16 + MAX_WBITS, PIECE_BYTES = 32 * 1024 };

typedef struct {
    match_feed *feed;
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

static bool produce(void *state, buffer *out) {
    export_stream *stream = state;
    while (out->size == 0 && !feed_has_ended(stream->feed)) {
        json_t *message = NULL;
        failure why;
        if (!feed_next(stream->feed, &message, &why)) {
            log_error("match %lld: %s", (long long)feed_match(stream->feed)->id, why.message);
            return false;
        }
        json_append_new(&stream->line, message, JSON_COMPACT);
        buffer_append(&stream->line, "\n", 1);
        compress_line(stream, feed_has_ended(stream->feed) ? Z_FINISH : Z_NO_FLUSH, out);
    }
    return true;
}

static void release(void *state) {
    export_stream *stream = state;
    deflateEnd(&stream->zip);
    feed_close(stream->feed);
    buffer_free(&stream->line);
    free(stream);
}

static bool check_exportable(const match_summary *match, failure *why) {
    if (match->is_pruned) {
        return store_refuse_pruned(match, why);
    }
    if (!match_state_has_ended(match->state)) {
        return FAIL(why, FAILURE_CONFLICT, "match %lld is still %s; wait for it to end",
                    (long long)match->id, match_state_name(match->state));
    }
    return match->rounds_played > 0 ||
           FAIL(why, FAILURE_CONFLICT, "match %lld played no round", (long long)match->id);
}

bool handle_export_battle(exchange *call) {
    export_stream *stream = memory_new(1, sizeof *stream);
    stream->feed = feed_open(call->db, call->ids[0], &call->why);
    bool ready = stream->feed != NULL && check_exportable(feed_match(stream->feed), &call->why) &&
                 (deflateInit2(&stream->zip, 3, Z_DEFLATED, GZIP_WINDOW, 8, 0) == Z_OK ||
                  FAIL(&call->why, FAILURE_SYSTEM, "zlib cannot start"));
    if (!ready) {
        release(stream);
        return false;
    }
    call->status = MHD_HTTP_OK;
    call->content_type = "application/gzip";
    call->disposition =
        text_format("attachment; filename=\"match-%lld.battle.gz\"", (long long)call->ids[0]);
    call->stream = (body_stream){stream, produce, release};
    return true;
}
