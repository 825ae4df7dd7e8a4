#include "http/routes.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

#include "archive/package.h"
#include "base/text.h"

size_t route_body_limit(const route *target) {
    return target->body == BODY_FILE ? PACKAGE_MAX_BYTES : REQUEST_MAX_JSON_BYTES;
}

/* Each returns how much of the path it took, which is 0 if there was nothing that fits. */
static size_t take_number(const char *path, int64_t *id) {
    size_t digits = strspn(path, "0123456789");
    *id = strtoll(path, NULL, 10);
    return digits <= 18 ? digits : 0;
}

static size_t take_word(const char *path, char *word) {
    size_t length = strcspn(path, "/");
    if (length > REQUEST_MAX_WORD_BYTES || !text_is_valid(path, length)) {
        return 0;
    }
    memcpy(word, path, length);
    word[length] = '\0';
    return length;
}

/* A slash at the end of the path is forgiven. */
static bool path_fits(const char *pattern, http_request *req) {
    const char *path = req->path;
    for (int64_t *id = req->ids; *pattern != '\0'; pattern++) {
        size_t taken = *pattern == *path;
        if (*pattern == '#') {
            taken = take_number(path, id++);
        } else if (*pattern == '*') {
            taken = take_word(path, req->word);
        }
        if (taken == 0) {
            return false;
        }
        path += taken;
    }
    return *path == '\0' || text_equal(path, "/");
}

typedef struct {
    http_request *req;
    const route *target;
    bool good;
} parameter_check;

static bool refuse_unknown(http_request *req, const route *target, const char *name) {
    char *known = text_join(target->parameters);
    failure_set_code(&req->why, CODE_MALFORMED, "unknown parameter \"%.80s\"; this route takes %s",
                     name, known[0] != '\0' ? known : "none");
    free(known);
    return false;
}

static bool check_parameter(http_request *req, const route *target, const char *name,
                            const char *value) {
    if (!target->is_lenient && !text_is_among(name, target->parameters)) {
        return (name[0] == '\0' && value == NULL) || refuse_unknown(req, target, name);
    }
    if (value == NULL) {
        return FAIL_AS(&req->why, CODE_MALFORMED, "the parameter %s needs a value", name);
    }
    if (value != request_parameter(req, name)) {
        return FAIL_AS(&req->why, CODE_MALFORMED, "the parameter %s is given twice", name);
    }
    return text_is_valid(value, strlen(value)) ||
           FAIL_AS(&req->why, CODE_MALFORMED, "the parameter %s is not UTF-8 text", name);
}

static enum MHD_Result visit_parameter(void *context, enum MHD_ValueKind kind, const char *name,
                                       const char *value) {
    (void)kind;
    parameter_check *check = context;
    check->good = check_parameter(check->req, check->target, name, value);
    return check->good ? MHD_YES : MHD_NO;
}

static bool refuse_path(http_request *req, buffer *allowed) {
    if (allowed->size == 0) {
        return FAIL(&req->why, FAILURE_NOT_FOUND,
                    "there is nothing at %.200s; " API_PREFIX "/openapi.yaml lists the routes",
                    req->path);
    }
    req->allow = buffer_text(allowed);
    return FAIL_AS(&req->why, CODE_WRONG_METHOD, "%.200s takes %s, not %.20s", req->path,
                   req->allow, req->method);
}

bool routes_find(http_request *req, const route_group *groups) {
    const char *method = text_equal(req->method, "HEAD") ? "GET" : req->method;
    buffer allowed = {0};
    for (const route_group *group = groups; group->routes != NULL; group++) {
        for (const route *row = group->routes; row->method != NULL; row++) {
            if (!path_fits(row->pattern, req)) {
                continue;
            }
            if (text_equal(row->method, method)) {
                buffer_free(&allowed);
                req->group = group;
                req->route = row;
                return true;
            }
            buffer_printf(&allowed, "%s%s%s", allowed.size > 0 ? ", " : "", row->method,
                          text_equal(row->method, "GET") ? ", HEAD" : "");
        }
    }
    return refuse_path(req, &allowed);
}

static policy_facts with_server_facts(const http_request *req, policy_facts facts) {
    facts.members_only = req->settings->members_only;
    facts.registration = req->settings->registration;
    return facts;
}

bool request_identify(http_request *req) {
    free(req->credential);
    req->credential = NULL;
    req->who = (caller){0};
    return (req->group == NULL || req->group->identify == NULL || req->group->identify(req)) &&
           policy_check_role(&req->who, req->route->action, with_server_facts(req, NO_FACTS),
                             &req->why);
}

bool request_check_parameters(http_request *req) {
    parameter_check check = {req, req->route, true};
    MHD_get_connection_values(req->connection, MHD_GET_ARGUMENT_KIND, visit_parameter, &check);
    return check.good;
}

bool request_authorize(http_request *req, policy_facts facts) {
    req->is_authorized =
        policy_check(&req->who, req->route->action, with_server_facts(req, facts), &req->why);
    return req->is_authorized;
}

bool request_handle(http_request *req) {
    return req->route->handle(req) &&
           (req->is_authorized || !policy_needs_facts(req->route->action) ||
            FAIL(&req->why, FAILURE_SYSTEM, "the handler did not ask the policy"));
}
