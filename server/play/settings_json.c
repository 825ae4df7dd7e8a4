#include "play/settings_json.h"

#include <math.h>

static json_t *number_or_null(double number) {
    return isnan(number) ? json_null() : json_real(number);
}

static json_t *starts_json(const match_settings *settings) {
    json_t *starts = json_array();
    for (int seat = 0; seat < settings->start_count; seat++) {
        const start_position *start = &settings->starts[seat];
        json_array_append_new(starts, json_pack("{so so so}", "x", number_or_null(start->x), "y",
                                                number_or_null(start->y), "direction",
                                                number_or_null(start->direction)));
    }
    return starts;
}

json_t *match_settings_json(const match_settings *settings) {
    const battlefield_rules *battlefield = &settings->battlefield;
    bool calibrated = settings->turn_budget_ms == TURN_BUDGET_CALIBRATED;
    json_t *object = json_object();
    json_object_set_new(object, "rules",
                        settings->rules == RULES_UNNAMED
                            ? json_null()
                            : json_string(rule_set_name(settings->rules)));
    json_object_set_new(object, "rounds", json_integer(settings->rounds));
    json_object_set_new(object, "width", json_integer(battlefield->width));
    json_object_set_new(object, "height", json_integer(battlefield->height));
    json_object_set_new(object, "gun_cooling", json_real(battlefield->gun_cooling));
    json_object_set_new(object, "inactivity_turns", json_integer(battlefield->inactivity_turns));
    json_object_set_new(object, "sentry_border", json_integer(battlefield->sentry_border));
    json_object_set_new(object, "hide_names", json_boolean(settings->hide_names));
    json_object_set_new(object, "debug", json_boolean(settings->debug));
    json_object_set_new(object, "starts", starts_json(settings));
    json_object_set_new(object, "turn_budget_ms",
                        calibrated ? json_null() : json_real(settings->turn_budget_ms));
    json_object_set_new(object, "turn_timeout_ms", json_integer(settings->turn_timeout_ms));
    json_object_set_new(object, "seed", json_integer(settings->seed));
    json_object_set_new(object, "seed_requested", json_boolean(settings->seed_requested));
    return object;
}

static bool read_start(json_t *object, start_position *start, failure *why) {
    static const char *const FIELDS[] = {"x", "y", "direction", NULL};
    *start = (start_position){NAN, NAN, NAN};
    return json_is_null(object) || (json_check_fields(object, FIELDS, why) &&
                                    json_read_number(object, "x", &start->x, why) &&
                                    json_read_number(object, "y", &start->y, why) &&
                                    json_read_number(object, "direction", &start->direction, why));
}

static bool read_starts(const json_t *starts, match_settings *settings, failure *why) {
    if (!json_is_array(starts)) {
        return starts == NULL || json_refuse("starts", "a list of {x, y, direction}", starts, why);
    }
    if (json_array_size(starts) > MAX_SEATS) {
        return FAIL(why, FAILURE_INVALID, "starts has %zu positions, but there are only %d seats",
                    json_array_size(starts), MAX_SEATS);
    }
    settings->start_count = (int)json_array_size(starts);
    for (int seat = 0; seat < settings->start_count; seat++) {
        if (!read_start(json_array_get(starts, (size_t)seat), &settings->starts[seat], why)) {
            failure_prefix(why, "starts[%d]", seat);
            return false;
        }
    }
    return true;
}

static bool read_rules(const json_t *object, rule_set *rules, failure *why) {
    const char *name = NULL;
    return json_read_text(object, "rules", &name, why) &&
           (name == NULL || rule_set_parse(name, rules, why));
}

static bool read_turn_budget(const json_t *object, double *budget_ms, failure *why) {
    /* Otherwise -1 would pass for TURN_BUDGET_CALIBRATED. */
    const json_t *given = json_field(object, "turn_budget_ms");
    if (json_number_value(given) < 0) {
        return json_refuse("turn_budget_ms", "positive, or 0 for no budget", given, why);
    }
    return json_read_number(object, "turn_budget_ms", budget_ms, why);
}

bool match_settings_read(const json_t *object, match_settings *settings, failure *why) {
    battlefield_rules *battlefield = &settings->battlefield;
    settings->seed_requested = json_field(object, "seed") != NULL;
    return read_rules(object, &settings->rules, why) &&
           json_read_int(object, "rounds", &settings->rounds, why) &&
           json_read_int(object, "width", &battlefield->width, why) &&
           json_read_int(object, "height", &battlefield->height, why) &&
           json_read_number(object, "gun_cooling", &battlefield->gun_cooling, why) &&
           json_read_int(object, "inactivity_turns", &battlefield->inactivity_turns, why) &&
           json_read_int(object, "sentry_border", &battlefield->sentry_border, why) &&
           json_read_bool(object, "hide_names", &settings->hide_names, why) &&
           json_read_bool(object, "debug", &settings->debug, why) &&
           read_starts(json_field(object, "starts"), settings, why) &&
           read_turn_budget(object, &settings->turn_budget_ms, why) &&
           json_read_int(object, "turn_timeout_ms", &settings->turn_timeout_ms, why) &&
           json_read_int64(object, "seed", &settings->seed, why) &&
           json_read_bool(object, "seed_requested", &settings->seed_requested, why);
}
