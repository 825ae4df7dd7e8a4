#include "play/competition_rules.h"

#include "base/text.h"

// clang-format off
const preset PRESETS[] = {
    /* name                  class of       rules          rounds width height entrants team code  target */
    {"roborumble",           NULL,          RULES_CLASSIC,     35,  800,  600,  2, 1,    0, 2000},
    {"minirumble",           "roborumble",  RULES_CLASSIC,     35,  800,  600,  2, 1, 1500, 2000},
    {"microrumble",          "roborumble",  RULES_CLASSIC,     35,  800,  600,  2, 1,  750, 2000},
    {"nanorumble",           "roborumble",  RULES_CLASSIC,     35,  800,  600,  2, 1,  250, 2000},
    {"meleerumble",          NULL,          RULES_CLASSIC,     35, 1000, 1000, 10, 1,    0, 2000},
    {"minimeleerumble",      "meleerumble", RULES_CLASSIC,     35, 1000, 1000, 10, 1, 1500, 2000},
    {"micromeleerumble",     "meleerumble", RULES_CLASSIC,     35, 1000, 1000, 10, 1,  750, 2000},
    {"nanomeleerumble",      "meleerumble", RULES_CLASSIC,     35, 1000, 1000, 10, 1,  250, 2000},
    {"teamrumble",           NULL,          RULES_CLASSIC,     10, 1200, 1200,  2, 5,    0,  200},
    {"twinduel",             NULL,          RULES_CLASSIC,     75,  800,  800,  2, 2, 2000,  200},
    {"tank-royale-classic",  NULL,          RULES_TANK_ROYALE, 10,  800,  600,  2, 1,    0, 2000},
    {"tank-royale-1v1",      NULL,          RULES_TANK_ROYALE, 10,  800,  600,  2, 1,    0, 2000},
    {"tank-royale-melee",    NULL,          RULES_TANK_ROYALE, 10, 1000, 1000, 10, 1,    0, 2000},
    {"tank-royale-twinduel", NULL,          RULES_TANK_ROYALE, 75,  800,  800,  2, 2,    0,  200},
    {NULL,                   NULL,          RULES_UNNAMED,     10,  800,  600,  2, 1,    0, 2000},
};
// clang-format on

bool preset_read(const json_t *object, const preset **found, failure *why) {
    const char *name = NULL;
    if (!json_read_text(object, "preset", &name, why)) {
        return false;
    }
    buffer names = {0};
    for (*found = PRESETS; (*found)->name != NULL; ++*found) {
        if (name != NULL && text_equal(name, (*found)->name)) {
            break;
        }
        buffer_printf(&names, "%s%s", names.size > 0 ? ", " : "", (*found)->name);
    }
    bool known = name == NULL || (*found)->name != NULL ||
                 FAIL(why, FAILURE_INVALID, "there is no preset \"%.80s\"; the presets are %s",
                      name, buffer_text(&names));
    buffer_free(&names);
    return known;
}

competition_rules preset_rules(const preset *chosen) {
    competition_rules terms = {match_default_settings(), chosen->entrants, chosen->team_size,
                               chosen->code_size_limit};
    terms.settings.rules = chosen->rules;
    terms.settings.rounds = chosen->rounds;
    terms.settings.battlefield.width = chosen->width;
    terms.settings.battlefield.height = chosen->height;
    return terms;
}

bool competition_rules_read(const json_t *object, competition_rules *terms, failure *why) {
    return match_settings_read(object, &terms->settings, why) &&
           json_read_range(object, "entrants", 2, MAX_SEATS, &terms->entrants, why) &&
           json_read_range(object, "team_size", 1, MAX_SEATS / 2, &terms->team_size, why) &&
           json_read_range(object, "code_size_limit", 0, INT32_MAX, &terms->code_size_limit, why) &&
           match_check_settings(&terms->settings, terms->entrants,
                                terms->entrants * terms->team_size, why);
}

json_t *competition_rules_json(const competition_rules *terms) {
    json_t *object = match_settings_json(&terms->settings);
    json_object_del(object, "debug");
    json_object_del(object, "starts");
    json_object_del(object, "seed");
    json_object_del(object, "seed_requested");
    json_object_update_new(object, json_pack("{si si so}", "entrants", terms->entrants, "team_size",
                                             terms->team_size, "code_size_limit",
                                             json_id(terms->code_size_limit)));
    return object;
}

bool competition_rules_restore(json_t *stored, competition_rules *terms, failure *why) {
    *terms = (competition_rules){.settings = match_request_defaults()};
    bool good = competition_rules_read(stored, terms, why);
    json_decref(stored);
    return good || FAIL(why, FAILURE_SYSTEM, "the stored terms are damaged: %s", why->message);
}
