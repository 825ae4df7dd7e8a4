/* Who is calling, and whether a route is for them. */
#pragma once

#include "api/routes.h"

#define SESSION_COOKIE "tankard_session"

/* Sets call->who, or for a key's holder call->key. */
bool access_check(exchange *call, const route *target);

/* Refuses: with 401 if signing in might help, and otherwise with 403. Returns false. */
bool access_refuse(exchange *call, const char *what);
