/* What the operator has decided about serving. */
#pragma once

#include "db/database.h"
#include "http/client_address.h"
#include "policy/policy.h"

#define API_PREFIX "/api/v1"

/* What one address is allowed. */
typedef struct {
    int requests_per_s; /* 0 for no limit */
    int connections;
    int timeout_s; /* to send a request, or to take more of an answer */
    proxy_list proxies;
} client_allowance;

/* What an author may have, unless their account says otherwise. */
typedef struct {
    int bots, storage_mb;
    int matches; /* queued or running */
} quota;

typedef struct {
    database *db;
    int java_release; /* uploads compiled for a later Java are refused */
    registration registration;
    bool members_only; /* even reading needs an account */
    quota usual_quota;
    const char *public_url; /* without a slash at the end; NULL to go by each request's Host */
    client_allowance limits;
    bool logs_requests;
    bool (*is_draining)(void);
    const struct route_group *pages; /* the web admin's */
} http_settings;
