#include "play/settings.h"

#include <math.h>
#include <sodium.h>

#include "base/memory.h"
#include "base/text.h"
#include "engine/classic/classic.h"
#include "engine/royale/royale.h"

static const struct {
    const char *name, *version;
} RULE_SETS[RULES_COUNT] = {
    [RULES_TANK_ROYALE] = {"tank-royale", ROYALE_RULES_VERSION},
    [RULES_CLASSIC] = {"classic", CLASSIC_RULES_VERSION},
};

int64_t match_secret_seed(void) {
    uint64_t secret = 0;
    randombytes_buf(&secret, sizeof secret);
    return (int64_t)(secret & MATCH_MAX_SEED);
}

match_settings match_default_settings(void) {
    return (match_settings){
        .rules = RULES_TANK_ROYALE,
        .rounds = 10,
        .battlefield = {.width = 800,
                        .height = 600,
                        .gun_cooling = 0.1,
                        .inactivity_turns = 450,
                        .sentry_border = 100},
        .seed = match_secret_seed(),
        .turn_budget_ms = TURN_BUDGET_CALIBRATED,
        .turn_timeout_ms = 30,
    };
}

match_settings match_request_defaults(void) {
    match_settings settings = match_default_settings();
    settings.rules = RULES_UNNAMED;
    return settings;
}

void match_settle_rules(match_settings *settings, bool are_all_classic) {
    if (settings->rules == RULES_UNNAMED) {
        settings->rules = are_all_classic ? RULES_CLASSIC : RULES_TANK_ROYALE;
    }
}

static bool check_range(const char *field, double value, double low, double high, failure *why) {
    return (value >= low && value <= high) ||
           FAIL(why, FAILURE_INVALID, "%s must be from %.16g to %.16g, not %.16g", field, low, high,
                value);
}

static bool check_battlefield(const battlefield_rules *battlefield, failure *why) {
    return check_range("width", battlefield->width, 400, 5000, why) &&
           check_range("height", battlefield->height, 400, 5000, why) &&
           check_range("gun_cooling", battlefield->gun_cooling, 0.01, 3, why) &&
           check_range("inactivity_turns", battlefield->inactivity_turns, 0, 10000, why) &&
           check_range("sentry_border", battlefield->sentry_border, 50, 2500, why);
}

static bool check_start(const start_position *start, const battlefield_rules *battlefield,
                        failure *why) {
    const double margin = 18; /* half a tank */
    return (isnan(start->x) ||
            check_range("x", start->x, margin, battlefield->width - margin, why)) &&
           (isnan(start->y) ||
            check_range("y", start->y, margin, battlefield->height - margin, why)) &&
           (isnan(start->direction) || check_range("direction", start->direction, 0, 360, why));
}

static bool check_starts(const match_settings *settings, int seat_count, failure *why) {
    if (settings->start_count > seat_count) {
        return FAIL(why, FAILURE_INVALID, "starts has %d positions, but there are only %d tanks",
                    settings->start_count, seat_count);
    }
    for (int seat = 0; seat < settings->start_count; seat++) {
        if (!check_start(&settings->starts[seat], &settings->battlefield, why)) {
            failure_prefix(why, "starts[%d]", seat);
            return false;
        }
    }
    return true;
}

static bool check_turn_budget(double budget_ms, failure *why) {
    return budget_ms == TURN_BUDGET_CALIBRATED || budget_ms == TURN_BUDGET_OFF ||
           check_range("turn_budget_ms", budget_ms, 0.1, 1000, why);
}

bool match_check_settings(const match_settings *settings, int entrant_count, int seat_count,
                          failure *why) {
    return (entrant_count >= 2 ||
            FAIL(why, FAILURE_INVALID, "a match needs at least 2 bots, not %d", entrant_count)) &&
           match_check_seats(settings, seat_count, why);
}

bool match_check_seats(const match_settings *settings, int seat_count, failure *why) {
    if (seat_count > MAX_SEATS) {
        return FAIL(why, FAILURE_INVALID, "a match has room for %d tanks, but these bots have %d",
                    MAX_SEATS, seat_count);
    }
    return check_range("rounds", settings->rounds, 1, MATCH_MAX_ROUNDS, why) &&
           check_range("seed", (double)settings->seed, 0, (double)MATCH_MAX_SEED, why) &&
           check_battlefield(&settings->battlefield, why) &&
           check_starts(settings, seat_count, why) &&
           check_range("turn_timeout_ms", settings->turn_timeout_ms, 1, 10000, why) &&
           check_turn_budget(settings->turn_budget_ms, why);
}

bool match_check_origin(const match_settings *settings, const char *name, bool is_classic,
                        failure *why) {
    return is_classic || settings->rules != RULES_CLASSIC ||
           FAIL(why, FAILURE_INVALID,
                "%s is a Tank Royale bot, and classic rules seat only classic robots", name);
}

int match_default_time_limit_s(int rounds) {
    enum { HOUR_MINUTES = 60, DAY_MINUTES = 24 * 60 };
    return 60 * (rounds < DAY_MINUTES - HOUR_MINUTES ? HOUR_MINUTES + rounds : DAY_MINUTES);
}

const char *rule_set_name(rule_set rules) {
    return RULE_SETS[rules].name;
}

const char *rule_set_version(rule_set rules) {
    return RULE_SETS[rules].version;
}

bool rule_set_parse(const char *name, rule_set *rules, failure *why) {
    for (size_t i = 0; i < COUNT_OF(RULE_SETS); i++) {
        if (text_equal(name, RULE_SETS[i].name)) {
            *rules = (rule_set)i;
            return true;
        }
    }
    return FAIL(why, FAILURE_INVALID, "rules must be tank-royale or classic, not \"%s\"", name);
}
