/* An observer on the WebSocket port, which names a match in its URL: /matches/ID?tps=SPEED. */
#pragma once

#include <stdatomic.h>

#include "api/api.h"
#include "wire/link.h"

/* Streams the match from its start, and closes the link. */
void observer_serve(const api_settings *settings, wire_link *link, const char *secret,
                    const atomic_bool *stopping);
