#include "http/response.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

enum { STREAM_BLOCK_BYTES = 32 * 1024 };

/* Nothing comes from another site, and no script or style stands in a page. */
#define POLICY                                                                                     \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "              \
    "connect-src 'self'; base-uri 'none'; form-action 'none'"

typedef struct {
    body_stream stream;
    buffer piece;
    size_t sent; /* of the piece */
} stream_reader;

static ssize_t read_stream(void *context, uint64_t position, char *out, size_t room) {
    (void)position;
    stream_reader *reader = context;
    if (reader->sent == reader->piece.size) {
        reader->sent = reader->piece.size = 0;
        if (!reader->stream.produce(reader->stream.state, &reader->piece)) {
            return MHD_CONTENT_READER_END_WITH_ERROR;
        }
    }
    size_t left = reader->piece.size - reader->sent;
    if (left == 0) {
        return MHD_CONTENT_READER_END_OF_STREAM;
    }
    size_t size = left < room ? left : room;
    memcpy(out, reader->piece.data + reader->sent, size);
    reader->sent += size;
    return (ssize_t)size;
}

static void close_stream(void *context) {
    stream_reader *reader = context;
    reader->stream.release(reader->stream.state);
    buffer_free(&reader->piece);
    free(reader);
}

static struct MHD_Response *stream_response(http_request *req) {
    stream_reader *reader = memory_new(1, sizeof *reader);
    reader->stream = req->stream;
    req->stream = (body_stream){0};
    struct MHD_Response *response = MHD_create_response_from_callback(
        MHD_SIZE_UNKNOWN, STREAM_BLOCK_BYTES, read_stream, reader, close_stream);
    if (response == NULL) {
        close_stream(reader);
    }
    return response;
}

static struct MHD_Response *body_response(http_request *req) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer_with_free_callback(req->body.size, req->body.data, free);
    if (response != NULL) {
        req->body = (buffer){0};
    }
    return response;
}

static struct MHD_Response *file_response(FILE *file) {
    int copy = fcntl(fileno(file), F_DUPFD_CLOEXEC, 0);
    struct MHD_Response *response =
        copy < 0 ? NULL : MHD_create_response_from_fd64((uint64_t)ftell(file), copy);
    if (response == NULL && copy >= 0) {
        close(copy);
    }
    return response;
}

/* Any site may read what any visitor may. With a "*", browsers send it no credentials. */
static bool is_public_read(const http_request *req) {
    bool is_read = text_equal(req->method, "GET") || text_equal(req->method, "HEAD");
    return is_read && req->credential == NULL && text_starts_with(req->path, API_PREFIX);
}

static const char *caching_of(const http_request *req) {
    if (!req->may_be_cached) {
        return "no-cache";
    }
    return req->credential == NULL ? "public, max-age=300" : "private, no-cache";
}

static void add_headers(const http_request *req, struct MHD_Response *response) {
    bool is_live = req->content_type != NULL && strcmp(req->content_type, "text/event-stream") == 0;
    char wait_s[24];
    snprintf(wait_s, sizeof wait_s, "%lld",
             (long long)((req->retry_after_ns + SECOND_NS - 1) / SECOND_NS));
    const char *const headers[][2] = {
        {"Content-Type", req->content_type},
        {"X-Content-Type-Options", "nosniff"},
        {"Content-Security-Policy",
         req->may_be_framed ? POLICY : POLICY "; frame-ancestors 'none'"},
        {"Referrer-Policy", "same-origin"},
        {"Cache-Control", caching_of(req)},
        {"Vary", req->may_be_cached ? "Authorization, Cookie" : NULL},
        {"Access-Control-Allow-Origin", is_public_read(req) ? "*" : NULL},
        {"Access-Control-Expose-Headers", is_public_read(req) ? "ETag, Retry-After" : NULL},
        {"Location", req->location},
        {"Content-Disposition", req->disposition},
        {"Allow", req->allow},
        {"ETag", req->etag},
        {"Set-Cookie", req->cookie},
        {"X-Accel-Buffering", is_live ? "no" : NULL}, /* or nginx would hold the events back */
        {"Idempotent-Replayed", req->replayed ? "true" : NULL},
        {"WWW-Authenticate", req->status == MHD_HTTP_UNAUTHORIZED ? "Bearer" : NULL},
        {"Retry-After", req->retry_after_ns > 0 ? wait_s : NULL},
        {"Connection", req->closes ? "close" : NULL},
        {"X-Request-Id", req->id},
    };
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        if (headers[i][1] != NULL) {
            MHD_add_response_header(response, headers[i][0], headers[i][1]);
        }
    }
}

static struct MHD_Response *response_of(http_request *req) {
    if (req->body_file != NULL) {
        return file_response(req->body_file);
    }
    return req->stream.produce != NULL ? stream_response(req) : body_response(req);
}

enum MHD_Result response_send(http_request *req) {
    struct MHD_Response *response = response_of(req);
    if (response == NULL) {
        return MHD_NO;
    }
    add_headers(req, response);
    enum MHD_Result queued = MHD_queue_response(req->connection, (unsigned)req->status, response);
    MHD_destroy_response(response);
    return queued;
}
