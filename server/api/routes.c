#include "api/routes.h"

#include <stdlib.h>
#include <string.h>

#include "api/access.h"
#include "api/handlers.h"
#include "api/request_log.h"
#include "base/text.h"

size_t route_body_limit(const route *target) {
    return target->body == BODY_FILE ? PACKAGE_MAX_BYTES : EXCHANGE_MAX_JSON_BYTES;
}

/* Each returns how much of the path it took, which is 0 if there was nothing that fits. */
static size_t take_number(const char *path, int64_t *id) {
    size_t digits = strspn(path, "0123456789");
    *id = strtoll(path, NULL, 10);
    return digits <= 18 ? digits : 0;
}

static size_t take_word(const char *path, char *word) {
    size_t length = strcspn(path, "/");
    if (length > EXCHANGE_MAX_WORD_BYTES || !text_is_valid(path, length)) {
        return 0;
    }
    memcpy(word, path, length);
    word[length] = '\0';
    return length;
}

/* A slash at the end of the path is forgiven. */
static bool path_fits(const char *pattern, exchange *call) {
    const char *path = call->path;
    for (int64_t *id = call->ids; *pattern != '\0'; pattern++) {
        size_t taken = *pattern == *path;
        if (*pattern == '#') {
            taken = take_number(path, id++);
        } else if (*pattern == '*') {
            taken = take_word(path, call->word);
        }
        if (taken == 0) {
            return false;
        }
        path += taken;
    }
    return *path == '\0' || text_equal(path, "/");
}

static const route *find_route(exchange *call) {
    const char *method = text_equal(call->method, "HEAD") ? "GET" : call->method;
    buffer allowed = {0};
    for (const route *row = ROUTES; row->method != NULL; row++) {
        if (!path_fits(row->pattern, call)) {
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

typedef struct {
    exchange *call;
    const route *target;
    bool good;
} parameter_check;

static bool refuse_unknown(exchange *call, const route *target, const char *name) {
    char *known = text_join(target->parameters);
    (void)REFUSE(call, MHD_HTTP_BAD_REQUEST, "unknown parameter \"%.80s\"; this route takes %s",
                 name, known[0] != '\0' ? known : "none");
    free(known);
    return false;
}

static bool check_parameter(exchange *call, const route *target, const char *name,
                            const char *value) {
    if (target->audience != FOR_KEY_HOLDERS && !text_is_among(name, target->parameters)) {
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
    /* A page is the same for everyone, and its parameters are its script's business. */
    static const route PAGE = {"GET", "/", handle_page, .audience = FOR_ANYONE};
    if (site_has(call->path) &&
        (text_equal(call->method, "GET") || text_equal(call->method, "HEAD"))) {
        request_log_route(call, &PAGE);
        return &PAGE;
    }
    const route *target = find_route(call);
    if (target == NULL) {
        return NULL;
    }
    request_log_route(call, target);
    if (!access_check(call, target)) {
        return NULL;
    }
    parameter_check check = {call, target, true};
    MHD_get_connection_values(call->connection, MHD_GET_ARGUMENT_KIND, visit_parameter, &check);
    return check.good && (target->find == NULL || target->find(call)) ? target : NULL;
}
