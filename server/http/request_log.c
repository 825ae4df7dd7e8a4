#include "http/request_log.h"

#include <ctype.h>
#include <netinet/in.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "http/client_address.h"
#include "http/routes.h"

static bool is_fit_id(const char *id) {
    size_t length = 0;
    while (isalnum((unsigned char)id[length]) || id[length] == '-' || id[length] == '_') {
        length++;
    }
    return length > 0 && length <= REQUEST_MAX_ID_BYTES && id[length] == '\0';
}

void request_log_begin(http_request *req) {
    const char *given = req->is_proxied ? request_header(req, "X-Request-Id") : NULL;
    if (given != NULL && is_fit_id(given)) {
        snprintf(req->id, sizeof req->id, "%s", given);
    } else {
        uint8_t random[8];
        randombytes_buf(random, sizeof random);
        sodium_bin2hex(req->id, sizeof req->id, random, sizeof random);
    }
    log_about((log_subject){.request_id = req->id});
}

void request_log_forget(void) {
    log_about((log_subject){0});
}

/* A rumble key must reach no log. It is part of a path, and perhaps of one that is mistyped. */
static char *harmless_path(const http_request *req) {
    if (req->route == NULL) {
        return text_copy("(no route)");
    }
    if (text_starts_with(req->route->pattern, "/rumble/")) {
        return text_format("/rumble/KEY%s", strchr(req->path + strlen("/rumble/"), '/'));
    }
    const char *key = strstr(req->path, "rumble_");
    return key == NULL ? text_format("%.200s", req->path)
                       : text_format("%.*sKEY", (int)(key - req->path), req->path);
}

void request_log_answer(const http_request *req, int64_t elapsed_ns) {
    if (!req->has_failed && !req->settings->logs_requests) {
        return;
    }
    char *path = harmless_path(req);
    if (req->has_failed) {
        log_error("%.20s %s: %s", req->method, path, req->why.message);
    }
    if (req->settings->logs_requests) {
        char client[INET6_ADDRSTRLEN];
        client_address_text(req->client, client);
        log_info("%s %.20s %s: %d in %.1f ms", client, req->method, path, req->status,
                 (double)elapsed_ns / MILLISECOND_NS);
    }
    free(path);
}

void request_log_route(http_request *req) {
    if (text_starts_with(req->route->pattern, API_PREFIX "/matches/#")) {
        log_about((log_subject){.request_id = req->id, .match_id = req->ids[0]});
    }
}
