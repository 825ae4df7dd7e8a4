/* The terms of a ladder or a tournament: how its matches are played, and who may take part. */
#pragma once

#include "play/settings_json.h"

typedef struct {
    match_settings settings; /* without a seed or starts */
    int entrants;            /* in each match */
    int team_size;           /* 1 admits single bots; more admits teams of up to so many */
    int code_size_limit;     /* a bot's must lie below it; 0 for none */
} competition_rules;

/* For lists of a request's fields. */
#define COMPETITION_RULES_FIELDS MATCH_SETTINGS_FIELDS, "entrants", "team_size", "code_size_limit"

typedef struct {
    const char *name;
    const char *parent; /* for a weight class, the preset that it is a class of */
    rule_set rules;
    int rounds, width, height;
    int entrants, team_size, code_size_limit;
    int target_battles;
} preset;

/* Ended by one without a name. */
extern const preset PRESETS[];

/* Reads the field "preset". Without it, *found is one that has no name, and a match's defaults. */
bool preset_read(const json_t *object, const preset **found, failure *why);
competition_rules preset_rules(const preset *chosen);

/* Whether a ladder with it has memory, as RoboRumble's robots expect. */
static inline bool preset_has_memory(const preset *chosen) {
    return chosen->rules == RULES_CLASSIC;
}

/* Overwrites the terms that the object gives, and checks them all. */
bool competition_rules_read(const json_t *object, competition_rules *terms, failure *why);

/* The second reads back what the first wrote, and releases it. */
json_t *competition_rules_json(const competition_rules *terms);
bool competition_rules_restore(json_t *stored, competition_rules *terms, failure *why);
