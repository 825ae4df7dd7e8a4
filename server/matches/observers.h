/* An observer on the WebSocket port, which names a match in its URL: /matches/ID?tps=SPEED. */
#pragma once

#include "http/websocket_server.h"

/* Streams the match from its start, and closes the link. */
void observer_serve(const websocket_client *client);
