#include "api/request_log.h"

#include <ctype.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"

static bool is_fit_id(const char *id) {
    size_t length = 0;
    while (isalnum((unsigned char)id[length]) || id[length] == '-' || id[length] == '_') {
        length++;
    }
    return length > 0 && length <= EXCHANGE_MAX_ID_BYTES && id[length] == '\0';
}

void request_log_begin(exchange *call) {
    const char *given = call->is_proxied ? exchange_header(call, "X-Request-Id") : NULL;
    if (given != NULL && is_fit_id(given)) {
        snprintf(call->id, sizeof call->id, "%s", given);
    } else {
        uint8_t random[8];
        randombytes_buf(random, sizeof random);
        sodium_bin2hex(call->id, sizeof call->id, random, sizeof random);
    }
    log_about((log_subject){.request_id = call->id});
}

void request_log_forget(void) {
    log_about((log_subject){0});
}

void request_log_route(exchange *call, const route *target) {
    call->pattern = target->pattern;
    if (text_starts_with(target->pattern, API_PREFIX "/matches/#")) {
        log_about((log_subject){.request_id = call->id, .match_id = call->ids[0]});
    }
}

/* A rumble key must reach no log. It is part of a path, and perhaps of one that is mistyped. */
static char *harmless_path(const exchange *call) {
    if (call->pattern == NULL) {
        return text_copy("(no route)");
    }
    if (text_starts_with(call->pattern, "/rumble/")) {
        return text_format("/rumble/KEY%s", strchr(call->path + strlen("/rumble/"), '/'));
    }
    const char *key = strstr(call->path, "rumble_");
    return key == NULL ? text_format("%.200s", call->path)
                       : text_format("%.*sKEY", (int)(key - call->path), call->path);
}

void request_log_answer(const exchange *call, int64_t elapsed_ns) {
    if (!call->has_failed && !call->settings->logs_requests) {
        return;
    }
    char *path = harmless_path(call);
    if (call->has_failed) {
        log_error("%.20s %s: %s", call->method, path, call->why.message);
    }
    if (call->settings->logs_requests) {
        char client[INET6_ADDRSTRLEN];
        client_address_text(call->client, client);
        log_info("%s %.20s %s: %d in %.1f ms", client, call->method, path, call->status,
                 (double)elapsed_ns / MILLISECOND_NS);
    }
    free(path);
}
