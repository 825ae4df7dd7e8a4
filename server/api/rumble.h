/* What the routes under /rumble/{key}/ share. docs/roborumble.md describes the client's ways. */
#pragma once

#include "api/exchange.h"

/* Loads call->ladder: the key's own if `game` is NULL, or else that one or one of its classes. */
bool rumble_find_game(exchange *call, const char *game);

/* Whether the stock client can handle a bot of this name and version. */
bool rumble_is_plain(const char *name, const char *version);

/* Writes "2030-01-31 18:00:00", in UTC, given what json_timestamp() made; or a date of 1970. */
enum { RUMBLE_TIME_BYTES = sizeof "2030-01-31 18:00:00" };
void rumble_write_time(const json_t *timestamp, char out[RUMBLE_TIME_BYTES]);

/* Makes call->body the answer, as plain text. Returns true. */
bool rumble_answer_text(exchange *call);
