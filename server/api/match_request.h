/* The body of POST /matches. */
#pragma once

#include "store/matches.h"

/* Checks it, finds its bots, and queues the match as the caller's. */
bool match_request_queue(store *db, const caller *who, json_t *body, int64_t *id, failure *why);
