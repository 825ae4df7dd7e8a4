/* The route that streams the store's news as server-sent events. */
#include "api/handlers.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "store/matches.h"
#include "store/news.h"
#include "store/tokens.h"

/* Each holds one of the server's connections for good, and must leave most for other requests. */
enum { MAX_STREAMS = 200 };

#define GLANCE_NS (250 * MILLISECOND_NS)
#define HEARTBEAT_NS (15 * SECOND_NS)

static const char *const TYPES[] = {"match", "standings", "ladder", "tournament", "batch", NULL};

static atomic_int stream_count;

typedef struct {
    exchange *call; /* it outlasts the answer */
    news_reader *news;
    unsigned types; /* a bit for each of TYPES that is wanted */
    json_t *filter; /* fields that an item must have */
    int64_t heartbeat_ns;
} event_stream;

static bool read_types(exchange *call, unsigned *types) {
    const char *list = exchange_parameter(call, "types");
    *types = list == NULL ? ~0U : 0;
    char *copy = text_copy(list == NULL ? "" : list);
    bool good = true;
    for (char *rest = copy; good && list != NULL && rest != NULL;) {
        const char *name = strsep(&rest, ",");
        *types |= 1U << text_index(name, TYPES);
        good =
            text_is_among(name, TYPES) ||
            REFUSE(call, MHD_HTTP_BAD_REQUEST,
                   "types may list match, standings, ladder, tournament and batch, not \"%.80s\"",
                   name);
    }
    free(copy);
    return good;
}

static json_t *read_filter(exchange *call) {
    int64_t match_id = 0;
    int64_t batch_id = 0;
    if (!exchange_read_integer(call, "match", 1, INT64_MAX, &match_id) ||
        !exchange_read_integer(call, "batch", 1, INT64_MAX, &batch_id)) {
        return NULL;
    }
    return json_pack("{ss* ss* so* so*}", "ladder", exchange_parameter(call, "ladder"),
                     "tournament", exchange_parameter(call, "tournament"), "match_id",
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

/* If the database cannot say, it is not shown. */
static bool may_be_shown(const exchange *call, const json_t *item) {
    failure ignored;
    if (json_is_true(json_field(item, "private"))) {
        return call->who.account_id != 0 &&
               store_check_match_shown(call->db, &call->who, json_integer_at(item, "match_id"),
                                       &ignored);
    }
    batch_record batch = {0};
    bool shown = !text_equal(json_text_at(item, "type"), "batch") ||
                 (call->who.account_id != 0 &&
                  store_get_batch(call->db, &call->who, json_integer_at(item, "batch_id"), &batch,
                                  &ignored));
    batch_record_free(&batch);
    return shown;
}

static void append_news(event_stream *stream, buffer *out) {
    json_t *items = news_wait(stream->news, GLANCE_NS);
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *item = json_array_get(items, i);
        const char *type = json_text_at(item, "type");
        if (text_equal(type, "reset") ||
            (is_wanted(stream, item) && may_be_shown(stream->call, item))) {
            json_object_del(item, "private");
            buffer_printf(out, "event: %s\ndata: ", type);
            json_append_exact(out, item);
            buffer_printf(out, "\n\n");
        }
    }
    json_decref(items);
}

/* A token that has been revoked, or whose account has changed its role, ends its stream. */
static bool is_still_welcome(const exchange *call) {
    caller now;
    failure ignored;
    return call->who.account_id == 0 ||
           (store_find_token(call->db, call->who.is_session ? TOKEN_SESSION : TOKEN_API,
                             call->credential, &now, &ignored) &&
            now.account_id != 0 && now.is_admin == call->who.is_admin);
}

static bool produce(void *state, buffer *out) {
    event_stream *stream = state;
    if (stream->heartbeat_ns == 0) {
        buffer_printf(out, "retry: 2000\nevent: reset\ndata: {\"type\":\"reset\"}\n\n");
        stream->heartbeat_ns = clock_now_ns() + HEARTBEAT_NS;
    }
    while (out->size == 0 && !exchange_should_end(stream->call)) {
        if (clock_now_ns() < stream->heartbeat_ns) {
            append_news(stream, out);
        } else if (is_still_welcome(stream->call)) {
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
    news_close(stream->news);
    json_decref(stream->filter);
    free(stream);
    stream_count--;
}

bool handle_events(exchange *call) {
    unsigned types = 0;
    json_t *filter = read_types(call, &types) ? read_filter(call) : NULL;
    if (filter == NULL) {
        return false;
    }
    event_stream *stream = memory_new(1, sizeof *stream);
    *stream = (event_stream){call, news_open(call->db), types, filter, 0};
    call->stream = (body_stream){stream, produce, release};
    call->status = MHD_HTTP_OK;
    call->content_type = "text/event-stream";
    return ++stream_count <= MAX_STREAMS ||
           REFUSE(call, MHD_HTTP_SERVICE_UNAVAILABLE, "there are %d event streams open already",
                  MAX_STREAMS);
}
