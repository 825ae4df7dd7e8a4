#include "http/request.h"

#include <fcntl.h>
#include <poll.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"

static void discard_answer(http_request *req) {
    if (req->stream.produce != NULL) {
        req->stream.release(req->stream.state);
    }
    req->stream = (body_stream){0};
    if (req->body_file != NULL) {
        fclose(req->body_file);
    }
    req->body_file = NULL;
    req->may_be_cached = false;
    buffer_free(&req->body);
    buffer_free(&req->body_to_keep);
    free(req->location);
    free(req->disposition);
    free(req->etag);
    req->location = req->disposition = req->etag = NULL;
}

void request_free(http_request *req) {
    discard_answer(req);
    buffer_free(&req->content);
    free(req->file_name);
    free(req->allow);
    free(req->cookie);
    free(req->credential);
    json_decref(req->json);
    json_decref(req->problem_fields);
}

const char *request_header(const http_request *req, const char *name) {
    return MHD_lookup_connection_value(req->connection, MHD_HEADER_KIND, name);
}

const char *request_parameter(const http_request *req, const char *name) {
    return MHD_lookup_connection_value(req->connection, MHD_GET_ARGUMENT_KIND, name);
}

bool request_read_integer(http_request *req, const char *name, int64_t low, int64_t high,
                          int64_t *value) {
    const char *text = request_parameter(req, name);
    return text == NULL || (text_to_integer(text, value) && *value >= low && *value <= high) ||
           FAIL_AS(&req->why, CODE_MALFORMED,
                   "%s must be a whole number from %lld to %lld, not \"%.80s\"", name,
                   (long long)low, (long long)high, text);
}

bool request_read_bool(http_request *req, const char *name, bool *value) {
    const char *text = request_parameter(req, name);
    if (text == NULL) {
        return true;
    }
    /* In any case, because Python's clients send "True". */
    *value = strcasecmp(text, "true") == 0;
    return *value || strcasecmp(text, "false") == 0 ||
           FAIL_AS(&req->why, CODE_MALFORMED, "%s must be true or false, not \"%.80s\"", name,
                   text);
}

bool request_read_json(http_request *req) {
    if (req->content.size == 0) {
        return FAIL_AS(&req->why, CODE_MALFORMED, "the body is empty; it must be a JSON object");
    }
    json_error_t error;
    req->json = json_parse_saved(buffer_bytes(&req->content),
                                 JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
    if (req->json == NULL) {
        return FAIL_AS(&req->why, CODE_MALFORMED,
                       "the body is not valid JSON: %s (line %d, column %d)", error.text,
                       error.line, error.column);
    }
    return json_is_object(req->json) || json_refuse("the body", "an object", req->json, &req->why);
}

bool request_is_abandoned(const http_request *req) {
    const union MHD_ConnectionInfo *info =
        MHD_get_connection_info(req->connection, MHD_CONNECTION_INFO_CONNECTION_FD);
    struct pollfd client = {.fd = info->connect_fd, .events = POLLRDHUP};
    return *req->stopping || poll(&client, 1, 0) > 0;
}

bool respond_json(http_request *req, int status, json_t *value) {
    if (value == NULL) {
        return false;
    }
    req->status = status;
    req->content_type = "application/json";
    json_append_new(&req->body, value, JSON_INDENT(2));
    buffer_append(&req->body, "\n", 1);
    return true;
}

bool respond_bytes(http_request *req, const char *content_type, bytes content) {
    req->status = MHD_HTTP_OK;
    req->content_type = content_type;
    buffer_append(&req->body, content.data, content.size);
    return true;
}

FILE *respond_with_file(http_request *req, const char *content_type) {
    req->status = MHD_HTTP_OK;
    req->content_type = content_type;
    req->body_file = tmpfile();
    bool good =
        (req->body_file != NULL && fcntl(fileno(req->body_file), F_SETFD, FD_CLOEXEC) == 0) ||
        FAIL_ERRNO(&req->why, "cannot make a temporary file");
    return good ? req->body_file : NULL;
}

bool respond_if_held(http_request *req, const bytes *parts, size_t count) {
    uint8_t digest[crypto_generichash_BYTES_MIN];
    crypto_generichash_state hash;
    crypto_generichash_init(&hash, NULL, 0, sizeof digest);
    for (size_t i = 0; i < count; i++) {
        crypto_generichash_update(&hash, (const uint8_t *)&parts[i].size, sizeof parts[i].size);
        if (parts[i].size > 0) {
            crypto_generichash_update(&hash, parts[i].data, parts[i].size);
        }
    }
    crypto_generichash_final(&hash, digest, sizeof digest);
    char hex[2 * sizeof digest + 1];
    req->etag = text_format("\"%s\"", sodium_bin2hex(hex, sizeof hex, digest, sizeof digest));
    req->may_be_cached = true;
    const char *held = request_header(req, MHD_HTTP_HEADER_IF_NONE_MATCH);
    req->status = held != NULL && strstr(held, req->etag) != NULL ? MHD_HTTP_NOT_MODIFIED : 0;
    return req->status == MHD_HTTP_NOT_MODIFIED;
}

bool respond_nothing(http_request *req) {
    req->status = MHD_HTTP_NO_CONTENT;
    return true;
}

bool respond_with_secret(http_request *req, int status, json_t *value, json_t *secrets) {
    if (value != NULL) {
        json_append_new(&req->body_to_keep, json_incref(value), JSON_INDENT(2));
        json_object_update(value, secrets);
    }
    json_decref(secrets);
    return respond_json(req, status, value);
}

static int status_of(const failure *why) {
    static const int BY_CODE[CODE_COUNT] = {
        [CODE_MALFORMED] = MHD_HTTP_BAD_REQUEST,
        [CODE_NOT_SIGNED_IN] = MHD_HTTP_UNAUTHORIZED,
        [CODE_WRONG_PASSWORD] = MHD_HTTP_UNAUTHORIZED,
        [CODE_WRONG_METHOD] = MHD_HTTP_METHOD_NOT_ALLOWED,
        [CODE_RATE_LIMITED] = MHD_HTTP_TOO_MANY_REQUESTS,
    };
    static const int BY_KIND[] = {
        [FAILURE_SYSTEM] = MHD_HTTP_INTERNAL_SERVER_ERROR,
        [FAILURE_UNAVAILABLE] = MHD_HTTP_SERVICE_UNAVAILABLE,
        [FAILURE_INVALID] = MHD_HTTP_UNPROCESSABLE_CONTENT,
        [FAILURE_TOO_LARGE] = MHD_HTTP_CONTENT_TOO_LARGE,
        [FAILURE_NOT_FOUND] = MHD_HTTP_NOT_FOUND,
        [FAILURE_GONE] = MHD_HTTP_GONE,
        [FAILURE_CONFLICT] = MHD_HTTP_CONFLICT,
        [FAILURE_FORBIDDEN] = MHD_HTTP_FORBIDDEN,
    };
    return BY_CODE[why->code] != 0 ? BY_CODE[why->code] : BY_KIND[why->kind];
}

void respond_problem(http_request *req) {
    int status = status_of(&req->why);
    req->has_failed = !failure_is_users(&req->why) && req->why.code != CODE_BUSY;
    if (status == MHD_HTTP_SERVICE_UNAVAILABLE && req->retry_after_ns == 0) {
        req->retry_after_ns = 2 * SECOND_NS;
    }
    discard_answer(req);
    json_t *problem =
        json_pack("{ss+ ss si ss}", "type", PROBLEM_TYPE_PREFIX, failure_name(&req->why), "title",
                  MHD_get_reason_phrase_for((unsigned)status), "status", status, "detail",
                  failure_public_message(&req->why));
    json_object_update(problem, req->problem_fields);
    respond_json(req, status, problem);
    req->content_type = "application/problem+json";
}

bool request_end_transaction(http_request *req, bool went_well) {
    database *transaction = req->db;
    req->db = req->settings->db;
    return db_is_transaction(transaction) ? db_end(transaction, went_well, &req->why) : went_well;
}

char *request_site_url(const http_request *req) {
    static const char HOST_LETTERS[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-:[]";
    enum { MAX_HOST_BYTES = 300 };
    if (req->settings->public_url != NULL) {
        return text_copy(req->settings->public_url);
    }
    const char *host = request_header(req, MHD_HTTP_HEADER_HOST);
    size_t size = host == NULL ? 0 : strspn(host, HOST_LETTERS);
    bool is_sound = size > 0 && size <= MAX_HOST_BYTES && host[size] == '\0';
    return text_format("http://%s", is_sound ? host : "localhost");
}
