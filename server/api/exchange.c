#include "api/exchange.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"

static void discard_answer(exchange *call) {
    if (call->stream.produce != NULL) {
        call->stream.release(call->stream.state);
    }
    call->stream = (body_stream){0};
    buffer_free(&call->body);
    buffer_free(&call->body_to_keep);
    free(call->location);
    free(call->disposition);
    call->location = call->disposition = NULL;
}

void exchange_free(exchange *call) {
    discard_answer(call);
    buffer_free(&call->content);
    free(call->file_name);
    free(call->allow);
    free(call->cookie);
    free(call->etag);
    free(call->credential);
    json_decref(call->json);
    bot_list_free(&call->bot);
    batch_record_free(&call->batch);
}

const char *exchange_header(const exchange *call, const char *name) {
    return MHD_lookup_connection_value(call->connection, MHD_HEADER_KIND, name);
}

const char *exchange_parameter(const exchange *call, const char *name) {
    return MHD_lookup_connection_value(call->connection, MHD_GET_ARGUMENT_KIND, name);
}

bool exchange_read_integer(exchange *call, const char *name, int64_t low, int64_t high,
                           int64_t *value) {
    const char *text = exchange_parameter(call, name);
    return text == NULL || (text_to_integer(text, value) && *value >= low && *value <= high) ||
           REFUSE(call, MHD_HTTP_BAD_REQUEST,
                  "%s must be a whole number from %lld to %lld, not \"%.80s\"", name,
                  (long long)low, (long long)high, text);
}

bool exchange_read_bool(exchange *call, const char *name, bool *value) {
    const char *text = exchange_parameter(call, name);
    if (text == NULL) {
        return true;
    }
    /* In any case, because Python's clients send "True". */
    *value = strcasecmp(text, "true") == 0;
    return *value || strcasecmp(text, "false") == 0 ||
           REFUSE(call, MHD_HTTP_BAD_REQUEST, "%s must be true or false, not \"%.80s\"", name,
                  text);
}

bool exchange_read_json(exchange *call) {
    const char *text = buffer_text(&call->content);
    if (call->content.size == 0) {
        return REFUSE(call, MHD_HTTP_BAD_REQUEST, "the body is empty; it must be a JSON object");
    }
    if (text_starts_with(text, "\xFF\xFE") || text_starts_with(text, "\xFE\xFF")) {
        return REFUSE(call, MHD_HTTP_BAD_REQUEST, "the body is UTF-16; JSON must be sent as UTF-8");
    }
    json_error_t error;
    call->json = json_parse_saved(buffer_bytes(&call->content),
                                  JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
    if (call->json == NULL) {
        return REFUSE(call, MHD_HTTP_BAD_REQUEST,
                      "the body is not valid JSON: %s (line %d, column %d)", error.text, error.line,
                      error.column);
    }
    return json_is_object(call->json) ||
           json_refuse("the body", "an object", call->json, &call->why);
}

bool exchange_find_named_ladder(exchange *call, const char *slug) {
    bool found = store_get_ladder(call->db, slug, 0, &call->ladder, &call->why);
    if (!found && call->why.kind == FAILURE_NOT_FOUND) {
        call->why.kind = FAILURE_INVALID;
    }
    return found;
}

bool exchange_should_end(const exchange *call) {
    const union MHD_ConnectionInfo *info =
        MHD_get_connection_info(call->connection, MHD_CONNECTION_INFO_CONNECTION_FD);
    struct pollfd client = {.fd = info->connect_fd, .events = POLLRDHUP};
    return *call->stopping || poll(&client, 1, 0) > 0;
}

bool exchange_answer_json(exchange *call, int status, json_t *value) {
    if (value == NULL) {
        return false;
    }
    call->status = status;
    call->content_type = "application/json";
    json_append_new(&call->body, value, JSON_INDENT(2));
    buffer_append(&call->body, "\n", 1);
    return true;
}

bool exchange_answer_bytes(exchange *call, const char *content_type, bytes content) {
    call->status = MHD_HTTP_OK;
    call->content_type = content_type;
    buffer_append(&call->body, content.data, content.size);
    return true;
}

bool exchange_answer_nothing(exchange *call) {
    call->status = MHD_HTTP_NO_CONTENT;
    return true;
}

bool exchange_answer_secret(exchange *call, int status, json_t *value, json_t *secrets) {
    if (value != NULL) {
        json_append_new(&call->body_to_keep, json_incref(value), JSON_INDENT(2));
        json_object_update(value, secrets);
    }
    json_decref(secrets);
    return exchange_answer_json(call, status, value);
}

static int status_of(failure_kind kind) {
    switch (kind) {
    case FAILURE_UNAVAILABLE:
        return MHD_HTTP_SERVICE_UNAVAILABLE;
    case FAILURE_INVALID:
        return MHD_HTTP_UNPROCESSABLE_CONTENT;
    case FAILURE_TOO_LARGE:
        return MHD_HTTP_CONTENT_TOO_LARGE;
    case FAILURE_NOT_FOUND:
        return MHD_HTTP_NOT_FOUND;
    case FAILURE_GONE:
        return MHD_HTTP_GONE;
    case FAILURE_CONFLICT:
        return MHD_HTTP_CONFLICT;
    case FAILURE_FORBIDDEN:
        return MHD_HTTP_FORBIDDEN;
    default:
        return MHD_HTTP_INTERNAL_SERVER_ERROR;
    }
}

/* Our own failures name hosts and tables, which are the operator's business alone. */
static const char *public_detail(const exchange *call) {
    if (failure_is_users(&call->why)) {
        return call->why.message;
    }
    return call->why.kind == FAILURE_UNAVAILABLE
               ? "the database is unavailable; try again shortly"
               : "the server failed to answer; its log has the cause";
}

void exchange_answer_problem(exchange *call) {
    int status = call->status >= MHD_HTTP_BAD_REQUEST ? call->status : status_of(call->why.kind);
    call->has_failed = !failure_is_users(&call->why);
    if (status == MHD_HTTP_SERVICE_UNAVAILABLE && call->retry_after_ns == 0) {
        call->retry_after_ns = 2 * SECOND_NS;
    }
    discard_answer(call);
    exchange_answer_json(call, status,
                         json_pack("{ss ss si ss}", "type", "about:blank", "title",
                                   MHD_get_reason_phrase_for((unsigned)status), "status", status,
                                   "detail", public_detail(call)));
    call->content_type = "application/problem+json";
}
