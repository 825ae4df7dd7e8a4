/* ?wait=SECONDS: holding an answer back until a match has ended. */
#pragma once

#include "api/exchange.h"

/*
 * Returns once the match has ended, the time is up, the client has left or the server is stopping;
 * at once without ?wait=, or if the id is 0. It holds no database connection meanwhile.
 */
bool waiting_for_match(exchange *call, int64_t match_id);
