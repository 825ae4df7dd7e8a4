/* A match's settings as JSON fields: the same in requests, in responses and in the store. */
#pragma once

#include "base/json.h"
#include "match/settings.h"

/* Returns a new object. Beside the fields that a request may set, it has `seed_requested`. */
json_t *match_settings_json(const match_settings *settings);

/*
 * Overwrites the settings that the object gives, and passes over any other field. It checks types
 * only: ranges are match_check_settings()'s job.
 */
bool match_settings_read(const json_t *object, match_settings *settings, failure *why);
