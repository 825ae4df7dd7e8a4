/*
 * The HTTP server. Each connection has a thread of its own, so handlers may block.
 *
 * libmicrohttpd calls on_request() once with the headers, once for each piece of the body, and once
 * at its end. It lets us answer in the first call and the last only.
 */
#pragma once

#include "http/routes.h"
#include "http/settings.h"

typedef struct http_server http_server;

/* Takes over the listening socket. */
http_server *http_server_start(int socket_fd, const http_settings *settings,
                               const route_group *groups, failure *why);

/* Gives the requests in hand a moment to be answered, and releases the server. */
void http_server_stop(http_server *server);
