#include "events/event_stream.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "db/sql.h"
#include "events/event_bus.h"
#include "events/event_stream.sql.h"

/* Each holds one of the server's connections for good, and must leave most for other requests. */
enum { MAX_STREAMS = 200 };

#define GLANCE_NS (250 * MILLISECOND_NS)
#define HEARTBEAT_NS (15 * SECOND_NS)

static const char *const TYPES[] = {"match", "standings", "ladder", "tournament",
                                    "batch", "build",     NULL};

static atomic_int stream_count;

typedef struct {
    http_request *req; /* it outlasts the answer */
    event_reader *events;
    unsigned types; /* a bit for each of TYPES that is wanted */
    json_t *filter; /* fields that an item must have */
    int64_t heartbeat_ns;
} event_stream;

static bool read_types(http_request *req, unsigned *types) {
    const char *list = request_parameter(req, "types");
    *types = list == NULL ? ~0U : 0;
    char *copy = text_copy(list == NULL ? "" : list);
    bool good = true;
    for (char *rest = copy; good && list != NULL && rest != NULL;) {
        const char *name = strsep(&rest, ",");
        *types |= 1U << text_index(name, TYPES);
        good = text_is_among(name, TYPES) || FAIL_AS(&req->why, CODE_MALFORMED,
                                                     "types may list match, standings, ladder, "
                                                     "tournament, batch and build, not \"%.80s\"",
                                                     name);
    }
    free(copy);
    return good;
}

static json_t *read_filter(http_request *req) {
    int64_t match_id = 0;
    int64_t batch_id = 0;
    if (!request_read_integer(req, "match", 1, INT64_MAX, &match_id) ||
        !request_read_integer(req, "batch", 1, INT64_MAX, &batch_id)) {
        return NULL;
    }
    return json_pack("{ss* ss* so* so*}", "ladder", request_parameter(req, "ladder"), "tournament",
                     request_parameter(req, "tournament"), "match_id",
                     match_id == 0 ? NULL : json_integer(match_id), "batch_id",
                     batch_id == 0 ? NULL : json_integer(batch_id));
}

static bool is_wanted(const event_stream *stream, const json_t *item) {
    bool wanted = (stream->types >> text_index(json_text_at(item, "type"), TYPES) & 1) != 0;
    const char *field = NULL;
    json_t *value = NULL;
    json_object_foreach(stream->filter, field, value) {
        wanted = wanted && json_equal(value, json_field(item, field));
    }
    return wanted;
}

static bool may_be_shown(const http_request *req, const json_t *item) {
    int64_t private_to = json_integer_at(item, "private_to");
    int64_t audience_id = json_integer_at(item, "audience_id");
    policy_facts facts = {.owner_id = private_to, .is_shared = private_to == 0};
    failure ignored;
    if (audience_id != 0 && req->who.account_id != 0) {
        sql_take_any(SQL(req->db, &ignored, SQL_FIND_MEMBER, sql_int(req->who.account_id),
                         sql_int(audience_id)),
                     &facts.is_member);
    }
    return policy_allows(&req->who, ACTION_SEE, facts);
}

static void append_events(event_stream *stream, buffer *out) {
    json_t *items = event_reader_wait(stream->events, GLANCE_NS);
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *item = json_array_get(items, i);
        const char *type = json_text_at(item, "type");
        if (text_equal(type, "reset") ||
            (is_wanted(stream, item) && may_be_shown(stream->req, item))) {
            json_object_del(item, "private_to");
            json_object_del(item, "audience_id");
            buffer_printf(out, "event: %s\ndata: ", type);
            json_append_exact(out, item);
            buffer_printf(out, "\n\n");
        }
    }
    json_decref(items);
}

/* A token that has been revoked, or whose account has changed its role, ends its stream. */
static bool is_still_welcome(http_request *req) {
    caller before = req->who;
    return before.account_id == 0 ||
           (request_identify(req) && req->who.account_id == before.account_id &&
            req->who.is_admin == before.is_admin);
}

static bool produce(void *state, buffer *out) {
    event_stream *stream = state;
    if (stream->heartbeat_ns == 0) {
        buffer_printf(out, "retry: 2000\nevent: reset\ndata: {\"type\":\"reset\"}\n\n");
        stream->heartbeat_ns = clock_now_ns() + HEARTBEAT_NS;
    }
    while (out->size == 0 && !request_is_abandoned(stream->req)) {
        if (clock_now_ns() < stream->heartbeat_ns) {
            append_events(stream, out);
        } else if (is_still_welcome(stream->req)) {
            buffer_printf(out, ":\n\n");
            stream->heartbeat_ns = clock_now_ns() + HEARTBEAT_NS;
        } else {
            break;
        }
    }
    return true;
}

static void release(void *state) {
    event_stream *stream = state;
    event_reader_close(stream->events);
    json_decref(stream->filter);
    free(stream);
    stream_count--;
}

static bool handle_events(http_request *req) {
    unsigned types = 0;
    json_t *filter = read_types(req, &types) ? read_filter(req) : NULL;
    if (filter == NULL) {
        return false;
    }
    event_stream *stream = memory_new(1, sizeof *stream);
    *stream = (event_stream){req, event_reader_open(), types, filter, 0};
    req->stream = (body_stream){stream, produce, release};
    req->status = MHD_HTTP_OK;
    req->content_type = "text/event-stream";
    return ++stream_count <= MAX_STREAMS ||
           FAIL_AS(&req->why, CODE_BUSY, "there are %d event streams open already", MAX_STREAMS);
}

// clang-format off
const route EVENT_ROUTES[] = {
    {"GET", API_PREFIX "/events", handle_events, ACTION_READ,
     .parameters = {"types", "ladder", "tournament", "match", "batch"}},
    {0},
};
// clang-format on
