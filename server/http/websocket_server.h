/* The WebSocket port, for remote bots and observers. Each connection has a thread of its own. */
#pragma once

#include <stdatomic.h>

#include "base/failure.h"
#include "base/json.h"
#include "http/settings.h"
#include "wire/link.h"

/* Each counts towards the limits of those before it as well. */
typedef enum {
    ROLE_BOT,
    ROLE_OBSERVER,
    ROLE_ANONYMOUS_OBSERVER,
    WEBSOCKET_ROLE_COUNT
} websocket_role;

/* All zeros is an empty port. */
typedef struct {
    atomic_int counts[WEBSOCKET_ROLE_COUNT];
} websocket_slots;

/* One connection's claim on a place. It starts as all zeros but for the first member. */
typedef struct {
    websocket_slots *slots;
    atomic_int counted; /* in this many of the counts; 0 until it is admitted */
} websocket_slot;

/* If there is no place for that role, it closes the link with the reason, and returns false. */
bool websocket_slot_take(websocket_slot *slot, websocket_role role, wire_link *link);

/* A client that has sent its handshake. */
typedef struct {
    const http_settings *settings;
    wire_link *link;
    const json_t *handshake;
    websocket_slot *slot; /* to be taken once the client is known to be welcome */
    const atomic_bool *stopping;
} websocket_client;

/* Each serves its client until it is time to close the link. */
typedef struct {
    void (*serve_bot)(void *context, const websocket_client *client);
    void *bot_context;
    void (*serve_observer)(const websocket_client *client);
} websocket_handlers;

typedef struct websocket_server websocket_server;

/* Takes over the listening socket. */
websocket_server *websocket_server_start(int socket_fd, const http_settings *settings,
                                         const websocket_handlers *handlers, failure *why);

/* Closes every connection. No match may be borrowing from the lobby by then. Takes NULL. */
void websocket_server_stop(websocket_server *server);
