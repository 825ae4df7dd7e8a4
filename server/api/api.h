/* The HTTP server. Each connection has a thread of its own, so handlers may block. */
#pragma once

#include "api/client_address.h"
#include "league/views.h"
#include "store/accounts.h"

#define API_PREFIX "/api/v1"

typedef enum { REGISTRATION_CLOSED, REGISTRATION_INVITATION, REGISTRATION_OPEN } registration;

/* A list that NULL ends, in the order of the enum. */
extern const char *const REGISTRATION_NAMES[];

/* What one address is allowed. */
typedef struct {
    int requests_per_s; /* 0 for no limit */
    int connections;
    int timeout_s; /* to send a request, or to take more of an answer */
    proxy_list proxies;
} client_limits;

typedef struct {
    store *db;
    ladder_views *views;
    int java_release; /* uploads compiled for a later Java are refused */
    registration registration;
    bool members_only; /* even reading needs an account */
    quota usual_quota;
    const char *public_url; /* without a slash at the end; NULL to go by each request's Host */
    client_limits limits;
    bool logs_requests;
    bool (*is_draining)(void);
} api_settings;

typedef struct api_server api_server;

/* Takes over the listening socket. */
api_server *api_start(int socket_fd, const api_settings *settings, failure *why);

/* Gives the requests in hand a moment to be answered, and releases the server. */
void api_stop(api_server *server);
