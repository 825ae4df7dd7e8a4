/* The WebSocket port, for remote bots and observers. Each connection has a thread of its own. */
#pragma once

#include "api/api.h"
#include "worker/lobby.h"

typedef struct wire_port wire_port;

/* Takes over the listening socket. Without a lobby, remote bots are refused. */
wire_port *port_start(int socket_fd, const api_settings *settings, lobby *guests, failure *why);

/* Closes every connection. No match may be borrowing from the lobby by then. Takes NULL. */
void port_stop(wire_port *port);
