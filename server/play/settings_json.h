/* A match's settings as JSON fields: the same in requests, in responses and in the store. */
#pragma once

#include "base/json.h"
#include "play/settings.h"

/* For lists of a request's fields: those that suit a match between any bots. */
#define MATCH_SETTINGS_FIELDS                                                                      \
    "rules", "rounds", "width", "height", "gun_cooling", "inactivity_turns", "sentry_border",      \
        "hide_names", "turn_budget_ms", "turn_timeout_ms"

/* Returns a new object. Beside the fields that a request may set, it has `seed_requested`. */
json_t *match_settings_json(const match_settings *settings);

/*
 * Overwrites the settings that the object gives, and passes over any other field. It checks types
 * only: ranges are match_check_settings()'s job.
 */
bool match_settings_read(const json_t *object, match_settings *settings, failure *why);
