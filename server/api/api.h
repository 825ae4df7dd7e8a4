/* The HTTP server. Each connection has a thread of its own, so handlers may block. */
#pragma once

#include "store/store.h"

#define API_PREFIX "/api/v1"

typedef struct {
    store *db;
    int java_release; /* uploads compiled for a later Java are refused */
} api_settings;

typedef struct api_server api_server;

/* Takes over the listening socket. */
api_server *api_start(int socket_fd, const api_settings *settings, failure *why);

/* Gives the requests in hand a moment to be answered, and releases the server. */
void api_stop(api_server *server);
