/* An observer on the WebSocket port, which names a match in its URL: /matches/ID?tps=SPEED. */
#pragma once

#include <stdatomic.h>

#include "api/admission.h"
#include "api/api.h"

/* Streams the match from its start, and closes the link. */
void observer_serve(const api_settings *settings, admission *claim, wire_link *link,
                    const char *secret, const atomic_bool *stopping);
