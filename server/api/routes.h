/* The table of routes, and what can be checked against it before a body is read. */
#pragma once

#include "api/exchange.h"

typedef enum {
    BODY_NONE,
    BODY_JSON,    /* an object, which goes to call->json */
    BODY_OPTIONS, /* the same, but it may be left out */
    BODY_FILE,
} body_kind;

typedef enum {
    FOR_READERS, /* anyone, unless the server is for members only */
    FOR_ANYONE,
    FOR_PROBES, /* anyone, whose credentials are not even looked up */
    FOR_MEMBERS,
    FOR_ADMINS,
    FOR_KEY_HOLDERS, /* the path's word is a rumble key */
} audience;

typedef struct {
    const char *method;
    const char *pattern; /* a # is a number, for call->ids; a * is a word, for call->word */
    bool (*handle)(exchange *call);
    audience audience;
    bool (*find)(exchange *call); /* looks up what the path names, as the caller; or NULL */
    const char *parameters[12];   /* any other is refused, except from a key's holder */
    body_kind body;
    bool takes_password;
    bool is_bulky; /* its handler may need tens of megabytes, so only a few run at once */
    bool is_plain; /* a write with no transaction, no receipt and no place in the audit trail */
} route;

/* Ended by one without a method. schema/openapi.yaml describes each. */
extern const route ROUTES[];

/* Finds the request's route, and checks its caller and its parameters. NULL refuses it. */
const route *routes_admit(exchange *call);

size_t route_body_limit(const route *target);
