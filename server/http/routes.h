/* What a route states, and how a request is matched to one and held to its rule. */
#pragma once

#include "http/request.h"
#include "http/work_queue.h"
#include "policy/policy.h"

typedef enum {
    BODY_NONE,
    BODY_JSON,    /* an object, which goes to req->json */
    BODY_OPTIONS, /* the same, but it may be left out */
    BODY_FILE,
} body_kind;

/* A table of these ends with one that has no method. schema/openapi.yaml describes each. */
typedef struct route {
    const char *method;
    const char *pattern; /* a # is a number, for req->ids; a * is a word, for req->word */
    bool (*handle)(http_request *req);
    policy_action action; /* if it depends on facts, the handler calls request_authorize() */
    body_kind body;
    const char *parameters[12]; /* any other is refused */
    /* It may wait, since it runs once the transaction and the turn are over. */
    bool (*finish)(http_request *req);
    work_cost cost;     /* COST_PASSWORD counts only if the body has one */
    bool is_lenient;    /* it takes any parameter, since we cannot change its clients */
    bool is_unrecorded; /* a write with no idempotency record, and no place in the audit trail */
} route;

size_t route_body_limit(const route *target);

typedef struct route_group {
    const route *routes;
    bool (*identify)(http_request *req); /* sets req->who; NULL leaves every caller a visitor */
    const void *hooks;                   /* what the handlers need of a higher feature, or NULL */
} route_group;

/* Sets req->route and req->group. */
bool routes_find(http_request *req, const route_group *groups);

/* Finds out afresh who is calling, and refuses those whom the route's action is never for. */
bool request_identify(http_request *req);

bool request_check_parameters(http_request *req);

/* Asks the policy about the route's action. A write does this once it holds its locks. */
bool request_authorize(http_request *req, policy_facts facts);

/* A handler that forgets to ask the policy gets nothing through. */
bool request_handle(http_request *req);
