/*
 * The keys of volunteers' RoboRumble clients, of which only hashes are kept, and what the routes
 * under /rumble/{key}/ share. docs/roborumble.md describes the client's ways.
 */
#pragma once

#include "http/request.h"
#include "http/routes.h"
#include "ladders/ladders.h"

/* Writes "2030-01-31 18:00:00", in UTC, given what json_timestamp() made; or a date of 1970. */
enum { RUMBLE_TIME_BYTES = sizeof "2030-01-31 18:00:00" };

/* Whether the stock client can handle a bot of this name and version. */
bool rumble_is_plain(const char *name, const char *version);
char *rumble_url(const http_request *req, const char *key);
void rumble_write_time(const json_t *timestamp, char out[RUMBLE_TIME_BYTES]);

/* Makes req->body the answer, as plain text. Returns true. */
bool rumble_answer_text(http_request *req);

/* Sets req->who by the key in the path. One that is unknown or revoked is forbidden. */
bool rumble_identify(http_request *req);

/* Reads the key's own ladder if `game` is NULL, or else that one or one of its classes. */
bool rumble_get_game(http_request *req, const char *game, ladder_record *ladder);

extern const route RUMBLE_KEY_ROUTES[];
