#include "api/routes.h"

#include <stdlib.h>
#include <string.h>

#include "api/handlers.h"
#include "archive/package.h"
#include "base/memory.h"
#include "base/text.h"
#include "store/tokens.h"

/* schema/openapi.yaml describes each of these. */
// clang-format off
static const route ROUTES[] = {
    {"GET", "/", .handle = handle_home},
    {"GET", "/healthz", .handle = handle_health},
    {"GET", API_PREFIX, .handle = handle_index},
    {"GET", API_PREFIX "/openapi.yaml", .handle = handle_openapi},
    {"GET", API_PREFIX "/frame.schema.json", .handle = handle_frame_schema},

    {"POST", API_PREFIX "/bots", .handle = handle_upload_bot,
     .needs_token = true, .body = BODY_FILE, .parameters = {"robot", "trial"}},
    {"GET", API_PREFIX "/bots", .handle = handle_list_bots,
     .parameters = {"name", "version", "search", "limit", "cursor"}},
    {"GET", API_PREFIX "/bots/#", .handle = handle_get_bot, .parameters = {"wait"}},
    {"GET", API_PREFIX "/bots/#/file", .handle = handle_download_bot, .needs_token = true},
    {"POST", API_PREFIX "/bots/#/secret", .handle = handle_replace_secret, .needs_token = true},

    {"POST", API_PREFIX "/arenas", .handle = handle_put_arena,
     .needs_token = true, .body = BODY_JSON},
    {"GET", API_PREFIX "/arenas", .handle = handle_list_arenas,
     .needs_token = true, .parameters = {"limit", "cursor"}},

    {"POST", API_PREFIX "/matches", .handle = handle_queue_match,
     .needs_token = true, .body = BODY_JSON},
    {"GET", API_PREFIX "/matches", .handle = handle_list_matches,
     .parameters = {"state", "rules", "bot", "limit", "cursor"}},
    {"GET", API_PREFIX "/matches/#", .handle = handle_get_match, .parameters = {"wait"}},
    {"POST", API_PREFIX "/matches/#/cancel", .handle = handle_cancel_match, .needs_token = true},
    {"GET", API_PREFIX "/matches/#/rounds", .handle = handle_list_rounds,
     .parameters = {"limit", "cursor"}},
    {"GET", API_PREFIX "/matches/#/rounds/#/frames", .handle = handle_list_frames,
     .parameters = {"from", "to", "limit", "cursor"}},
    {"GET", API_PREFIX "/matches/#/replay.battle.gz", .handle = handle_export_battle},
    {"GET", API_PREFIX "/matches/#/logs", .handle = handle_list_logs,
     .needs_token = true, .parameters = {"round", "seat", "limit", "cursor"}},
};
// clang-format on

size_t route_body_limit(const route *target) {
    return target->body == BODY_FILE ? PACKAGE_MAX_BYTES : EXCHANGE_MAX_JSON_BYTES;
}

/* A slash at the end of the path is forgiven. */
static bool path_fits(const char *pattern, const char *path, int64_t *ids) {
    for (; *pattern != '\0'; pattern++) {
        size_t digits = strspn(path, "0123456789");
        if (*pattern == '#' && digits > 0 && digits <= 18) {
            *ids++ = strtoll(path, NULL, 10);
            path += digits;
        } else if (*pattern != '#' && *pattern == *path) {
            path++;
        } else {
            return false;
        }
    }
    return *path == '\0' || text_equal(path, "/");
}

static const route *find_route(exchange *call) {
    const char *method = text_equal(call->method, "HEAD") ? "GET" : call->method;
    buffer allowed = {0};
    for (const route *row = ROUTES; row < ROUTES + COUNT_OF(ROUTES); row++) {
        if (!path_fits(row->pattern, call->path, call->ids)) {
            continue;
        }
        if (text_equal(row->method, method)) {
            buffer_free(&allowed);
            return row;
        }
        buffer_printf(&allowed, "%s%s%s", allowed.size > 0 ? ", " : "", row->method,
                      text_equal(row->method, "GET") ? ", HEAD" : "");
    }
    if (allowed.size == 0) {
        failure_set(&call->why, FAILURE_NOT_FOUND,
                    "there is nothing at %.200s; " API_PREFIX "/openapi.yaml lists the routes",
                    call->path);
        return NULL;
    }
    call->allow = buffer_text(&allowed);
    (void)REFUSE(call, MHD_HTTP_METHOD_NOT_ALLOWED, "%.200s takes %s, not %.20s", call->path,
                 call->allow, call->method);
    return NULL;
}

/* Other schemes are passed over, since they may be meant for a proxy in front of us. */
static bool authenticate(exchange *call, const route *target) {
    static const char SCHEME[] = "Bearer ";
    const char *header = exchange_header(call, MHD_HTTP_HEADER_AUTHORIZATION);
    if (header == NULL || strncasecmp(header, SCHEME, strlen(SCHEME)) != 0) {
        return !target->needs_token ||
               REFUSE(call, MHD_HTTP_UNAUTHORIZED,
                      "this needs a token, sent as the header \"Authorization: Bearer TOKEN\"");
    }
    const char *start = header + strlen(SCHEME) + strspn(header + strlen(SCHEME), " ");
    char *secret = text_format("%.*s", (int)strcspn(start, " \t"), start);
    bool looked = store_find_token(call->db, secret, &call->token_id, &call->why);
    free(secret);
    return looked && (call->token_id != 0 ||
                      REFUSE(call, MHD_HTTP_UNAUTHORIZED, "the token is not valid on this server"));
}

typedef struct {
    exchange *call;
    const route *target;
    bool good;
} parameter_check;

static bool refuse_unknown(exchange *call, const route *target, const char *name) {
    buffer known = {0};
    for (const char *const *each = target->parameters; *each != NULL; each++) {
        buffer_printf(&known, "%s%s", known.size > 0 ? ", " : "", *each);
    }
    (void)REFUSE(call, MHD_HTTP_BAD_REQUEST, "unknown parameter \"%.80s\"; this route takes %s",
                 name, known.size > 0 ? buffer_text(&known) : "none");
    buffer_free(&known);
    return false;
}

static bool check_parameter(exchange *call, const route *target, const char *name,
                            const char *value) {
    if (!text_is_among(name, target->parameters)) {
        return (name[0] == '\0' && value == NULL) || refuse_unknown(call, target, name);
    }
    if (value == NULL) {
        return REFUSE(call, MHD_HTTP_BAD_REQUEST, "the parameter %s needs a value", name);
    }
    if (value != exchange_parameter(call, name)) {
        return REFUSE(call, MHD_HTTP_BAD_REQUEST, "the parameter %s is given twice", name);
    }
    return text_is_valid(value, strlen(value)) ||
           REFUSE(call, MHD_HTTP_BAD_REQUEST, "the parameter %s is not UTF-8 text", name);
}

static enum MHD_Result visit_parameter(void *context, enum MHD_ValueKind kind, const char *name,
                                       const char *value) {
    (void)kind;
    parameter_check *check = context;
    check->good = check_parameter(check->call, check->target, name, value);
    return check->good ? MHD_YES : MHD_NO;
}

const route *routes_admit(exchange *call) {
    const route *target = find_route(call);
    if (target == NULL || !authenticate(call, target)) {
        return NULL;
    }
    parameter_check check = {call, target, true};
    MHD_get_connection_values(call->connection, MHD_GET_ARGUMENT_KIND, visit_parameter, &check);
    return check.good ? target : NULL;
}
