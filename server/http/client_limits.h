/* Shares the HTTP port out among clients: connections, requests, and the time to send one. */
#pragma once

#include "http/request.h"
#include "http/settings.h"

enum {
    HTTP_MAX_CONNECTIONS = 512,
    /* Those past the limit are let in to be told so. Any more wait in the kernel's backlog. */
    HTTP_CONNECTION_CAPACITY = HTTP_MAX_CONNECTIONS + 128,
};

typedef struct client_limits client_limits;
typedef struct client_connection client_connection; /* one connection */

client_limits *client_limits_create(const client_allowance *limits, failure *why);
void client_limits_destroy(client_limits *self);

/* The socket must stay open from the one call to the other. */
client_connection *client_limits_connect(client_limits *self, int socket_fd,
                                         const struct sockaddr *peer);
void client_limits_disconnect(client_connection *connection);

/* The steps of each request on it. The first sets req->client. False refuses the request. */
bool client_limits_begin_request(client_connection *connection, http_request *req);
bool client_limits_take_body(client_connection *connection, http_request *req, size_t size);
void client_limits_begin_answer(client_connection *connection);
void client_limits_end_request(client_connection *connection);

int client_limits_connection_count(client_limits *self);
