#include "client/rest.h"

#include <sodium.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

enum { MAX_ANSWER_BYTES = 64 * 1024 * 1024, MAX_TRIES = 30, RETRY_DELAY_S = 2 };

/* Declares `char *name`, a new string made from the function's own variable arguments. */
#define FORMATTED(name, format)                                                                    \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    char *name = text_format_list(format, arguments); /* NOLINT(bugprone-macro-parentheses) */     \
    va_end(arguments)

static const char *variable_or(const char *name, const char *usual) {
    const char *value = getenv(name);
    return value == NULL || value[0] == '\0' ? usual : value;
}

rest_client rest_open(const char *url) {
    const char *token = variable_or("TANKARD_TOKEN", NULL);
    rest_client client = {
        .http = http_open(),
        .url = text_copy(url != NULL ? url : variable_or("TANKARD_URL", REST_DEFAULT_URL)),
        .authorization = token == NULL ? NULL
                                       : text_format("Authorization: Bearer %.*s",
                                                     (int)strcspn(token, "\r\n"), token)};
    static const char *const NEEDLESS_ENDS[] = {"/", "/api/v1"};
    for (size_t i = 0; i < 2; i++) {
        if (text_ends_with(client.url, NEEDLESS_ENDS[i])) {
            client.url[strlen(client.url) - strlen(NEEDLESS_ENDS[i])] = '\0';
        }
    }
    return client;
}

void rest_close(rest_client *client) {
    http_close(client->http);
    free(client->url);
    free(client->authorization);
}

static bool explain_refusal(const rest_client *client, long status, buffer *answer, failure *why) {
    json_t *problem = json_loads(buffer_text(answer), 0, NULL);
    const char *detail = json_text_at(problem, "detail");
    failure_kind kind = status == 404 ? FAILURE_NOT_FOUND : FAILURE_INVALID;
    if (status == 429 || status >= 500) {
        kind = status == 500 ? FAILURE_SYSTEM : FAILURE_UNAVAILABLE;
    }
    if (status == 401 && client->authorization == NULL) {
        failure_set(why, kind, "this needs an API token; put yours in TANKARD_TOKEN");
    } else if (detail[0] == '\0') {
        failure_set(why, kind, "%s answered HTTP %ld; is it a Tankard server?", client->url,
                    status);
    } else {
        failure_set(why, kind, "%s", detail);
        text_blank_controls(why->message);
    }
    json_decref(problem);
    return false;
}

static bool send_once(rest_client *client, const http_request *request, buffer *answer,
                      failure *why) {
    long status = 0;
    answer->size = 0;
    if (!http_send(client->http, request, &status, answer, why)) {
        failure_prefix(why, "cannot reach %s", client->url);
        return false;
    }
    client->has_answered = client->has_answered || status < 300;
    return status < 300 || explain_refusal(client, status, answer, why);
}

/* Frees the path. The key makes it safe to send a write again when its answer was lost. */
static bool exchange(rest_client *client, http_request request, char *path, buffer *answer,
                     failure *why) {
    char *url = text_format("%s/api/v1/%s", client->url, path);
    char *key = text_format("Idempotency-Key: %08x%08x%08x", randombytes_random(),
                            randombytes_random(), randombytes_random());
    const char *const headers[] = {"Content-Type: application/octet-stream", key,
                                   client->authorization, NULL};
    request.url = url;
    request.headers = headers;
    request.size_limit = MAX_ANSWER_BYTES;
    bool good = send_once(client, &request, answer, why);
    for (int tries = 1; !good && why->kind == FAILURE_UNAVAILABLE && client->has_answered &&
                        request.sink == NULL && tries < MAX_TRIES;
         tries++) {
        sleep(RETRY_DELAY_S);
        good = send_once(client, &request, answer, why);
    }
    free(key);
    free(url);
    free(path);
    return good;
}

static json_t *call(rest_client *client, http_request request, char *path, failure *why) {
    buffer answer = {0};
    bool good = exchange(client, request, path, &answer, why);
    json_t *value = NULL;
    if (good) {
        value = answer.size == 0 ? json_null() : json_loads(buffer_text(&answer), 0, NULL);
    }
    if (good && value == NULL) {
        failure_set(why, FAILURE_INVALID, "%s gave no JSON; is it a Tankard server?", client->url);
    }
    buffer_free(&answer);
    return value;
}

json_t *rest_get(rest_client *client, failure *why, const char *path, ...) {
    FORMATTED(whole, path);
    return call(client, (http_request){.method = "GET"}, whole, why);
}

json_t *rest_list(rest_client *client, failure *why, const char *path, ...) {
    FORMATTED(whole, path);
    json_t *items = json_array();
    json_t *page = rest_get(client, why, "%s&limit=1000", whole);
    while (json_field(page, "next") != NULL) {
        json_array_extend(items, json_field(page, "items"));
        json_t *next =
            rest_get(client, why, "%s&limit=1000&cursor=%s", whole, json_text_at(page, "next"));
        json_decref(page);
        page = next;
    }
    free(whole);
    if (page == NULL) {
        json_decref(items);
        return NULL;
    }
    json_array_extend(items, json_field(page, "items"));
    json_decref(page);
    return items;
}

static json_t *send_json(rest_client *client, const char *method, json_t *body, char *path,
                         failure *why) {
    buffer text = {0};
    json_append_new(&text, body, JSON_COMPACT);
    json_t *answer = call(client, (http_request){method, .body = buffer_bytes(&text)}, path, why);
    buffer_free(&text);
    return answer;
}

json_t *rest_post(rest_client *client, json_t *body, failure *why, const char *path, ...) {
    FORMATTED(whole, path);
    return send_json(client, "POST", body, whole, why);
}

json_t *rest_patch(rest_client *client, json_t *body, failure *why, const char *path, ...) {
    FORMATTED(whole, path);
    return send_json(client, "PATCH", body, whole, why);
}

json_t *rest_post_file(rest_client *client, bytes file, failure *why, const char *path, ...) {
    FORMATTED(whole, path);
    return call(client, (http_request){"POST", .body = file}, whole, why);
}

bool rest_delete(rest_client *client, failure *why, const char *path, ...) {
    FORMATTED(whole, path);
    return call(client, (http_request){.method = "DELETE"}, whole, why) != NULL;
}

bool rest_save(rest_client *client, FILE *out, failure *why, const char *path, ...) {
    FORMATTED(whole, path);
    return call(client, (http_request){"GET", .sink = out}, whole, why) != NULL;
}

bool rest_download(rest_client *client, buffer *out, failure *why, const char *path, ...) {
    FORMATTED(whole, path);
    return exchange(client, (http_request){.method = "GET"}, whole, out, why);
}
