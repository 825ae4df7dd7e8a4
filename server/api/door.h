/* Shares the HTTP port out among clients: connections, requests, and the time to send one. */
#pragma once

#include "api/exchange.h"

enum {
    DOOR_CONNECTIONS = 512,
    /* Those past the limit are let in to be told so. Any more wait in the kernel's backlog. */
    DOOR_CAPACITY = DOOR_CONNECTIONS + 128,
};

typedef struct door door;
typedef struct door_visit door_visit; /* one connection */

door *door_create(const client_limits *limits, failure *why);
void door_destroy(door *self);

/* The socket must stay open from the one call to the other. */
door_visit *door_enter(door *self, int socket_fd, const struct sockaddr *peer);
void door_leave(door_visit *visit);

/* The steps of each request on it. The first sets call->client. False refuses the request. */
bool door_begin_request(door_visit *visit, exchange *call);
bool door_take_body(door_visit *visit, exchange *call, size_t size);
void door_begin_answer(door_visit *visit);
void door_end_request(door_visit *visit);

int door_connection_count(door *self);
