/* The HTTP server. Each connection has a thread of its own, so handlers may block. */
#pragma once

#include "league/views.h"
#include "store/accounts.h"

#define API_PREFIX "/api/v1"

typedef enum { REGISTRATION_CLOSED, REGISTRATION_INVITATION, REGISTRATION_OPEN } registration;

/* A list that NULL ends, in the order of the enum. */
extern const char *const REGISTRATION_NAMES[];

typedef struct {
    store *db;
    ladder_views *views;
    int java_release; /* uploads compiled for a later Java are refused */
    registration registration;
    bool members_only; /* even reading needs an account */
    quota usual_quota;
    const char *public_url; /* without a slash at the end; NULL to go by each request's Host */
} api_settings;

typedef struct api_server api_server;

/* Takes over the listening socket. */
api_server *api_start(int socket_fd, const api_settings *settings, failure *why);

/* Gives the requests in hand a moment to be answered, and releases the server. */
void api_stop(api_server *server);
