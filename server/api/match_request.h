/* The body of POST /matches. */
#pragma once

#include "base/json.h"
#include "store/matches.h"

/* Checks every field, and looks the bots up. */
bool match_request_read(store *db, json_t *body, match_order *order, failure *why);
