/* How a match is to be played, with the defaults and limits that REST and `play` share. */
#pragma once

#include "base/failure.h"
#include "engine/setup.h"

typedef enum {
    RULES_TANK_ROYALE,
    RULES_CLASSIC,
    RULES_COUNT,
    RULES_UNNAMED = RULES_COUNT /* only until the bots are known: see match_settle_rules() */
} rule_set;

/* The largest integer that every JSON reader keeps exactly. */
#define MATCH_MAX_SEED ((INT64_C(1) << 53) - 1)

enum { MATCH_MAX_ROUNDS = 10000 };

enum { TURN_BUDGET_CALIBRATED = -1, TURN_BUDGET_OFF = 0 };

typedef struct {
    rule_set rules;
    int rounds;
    battlefield_rules battlefield;
    bool hide_names; /* robots see their enemies as "#SEAT" */
    bool debug;      /* their drawings and cues are recorded */
    int64_t seed;
    bool seed_requested;   /* it is to be repeatable, so robots' random numbers follow it too */
    double turn_budget_ms; /* or one of the two values above */
    int turn_timeout_ms;   /* wall time, for native bots and on outside servers */
    int start_count;       /* by seat; later seats start at random */
    start_position starts[MAX_SEATS];
} match_settings;

int64_t match_secret_seed(void);

/* The defaults, with a fresh secret seed. */
match_settings match_default_settings(void);

/* The same, for a request to fill in: its rules are unnamed. */
match_settings match_request_defaults(void);

/* Where no rules were named, takes those that the bots were written for. */
void match_settle_rules(match_settings *settings, bool are_all_classic);

/* Refuses what is out of range, naming the field as the REST API does. */
bool match_check_settings(const match_settings *settings, int entrant_count, int seat_count,
                          failure *why);

/* The same, but a lone bot may play. */
bool match_check_seats(const match_settings *settings, int seat_count, failure *why);

/* Refuses a bot that the rules cannot seat. */
bool match_check_origin(const match_settings *settings, const char *name, bool is_classic,
                        failure *why);

/* How long a match may take by the clock, unless the operator says otherwise. */
int match_default_time_limit_s(int rounds);

const char *rule_set_name(rule_set rules);
const char *rule_set_version(rule_set rules);
bool rule_set_parse(const char *name, rule_set *rules, failure *why);
