/* A message's text as JSON, within limits that are checked before any of it is built. */
#pragma once

#include "base/json.h"

enum { MESSAGE_MAX_DEPTH = 32 };

/*
 * Returns an object with a `type`, or NULL. *weight is roughly the memory that it takes: its text,
 * and 64 bytes a value. Too much weight or depth is a FAILURE_TOO_LARGE.
 */
json_t *message_parse(bytes text, size_t max_weight, size_t *weight, failure *why);

/* Takes NULL, whose type is "". */
const char *message_type(const json_t *message);
bool message_is(const json_t *message, const char *type);
