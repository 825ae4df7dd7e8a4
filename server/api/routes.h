/* The table of routes, and what can be checked against it before a body is read. */
#pragma once

#include "api/exchange.h"

typedef enum { BODY_NONE, BODY_JSON, BODY_FILE } body_kind;

typedef struct {
    const char *method;
    const char *pattern; /* each # stands for a number, which goes to call->ids */
    bool (*handle)(exchange *call);
    const char *parameters[8]; /* any other is refused */
    bool needs_token;
    body_kind body;
} route;

/* Finds the request's route, and checks its token and parameters. NULL refuses it. */
const route *routes_admit(exchange *call);

size_t route_body_limit(const route *target);
