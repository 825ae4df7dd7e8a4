/* An observer on the WebSocket port, which names a match in its URL: /matches/ID?tps=SPEED. */
#pragma once

#include <stdatomic.h>

#include "store/store.h"
#include "wire/link.h"

/* Streams the match from its start, and closes the link. */
void observer_serve(store *db, wire_link *link, const atomic_bool *stopping);
