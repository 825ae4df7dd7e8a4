#include "archive/battle_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define SPACES " \t"

static bool refuse(const property *entry, const char *expected, failure *why) {
    return FAIL(why, FAILURE_INVALID, "line %d: %s must be %s, not \"%.200s\"", entry->line,
                entry->key, expected, entry->value);
}

/* Each of these is given its key's entry, or NULL, and then leaves the value alone. */

static bool read_integer(const property *entry, int *value, failure *why) {
    int64_t number = *value;
    if (entry != NULL && (!text_to_integer(entry->value, &number) || number != (int)number)) {
        return refuse(entry, "a whole number", why);
    }
    *value = (int)number;
    return true;
}

static bool read_number(const property *entry, double *value, failure *why) {
    return entry == NULL || text_to_number(entry->value, value) ||
           refuse(entry, "a number such as 0.1", why);
}

static bool read_switch(const property *entry, bool *value, failure *why) {
    if (entry == NULL) {
        return true;
    }
    *value = strcasecmp(entry->value, "true") == 0;
    return *value || strcasecmp(entry->value, "false") == 0 || refuse(entry, "true or false", why);
}

static bool read_bots(const property *entry, battle_file *battle, failure *why) {
    if (entry == NULL) {
        return true;
    }
    char *rest = entry->value;
    for (char *item = properties_next_item(&rest); item != NULL;
         item = properties_next_item(&rest)) {
        if (battle->bot_count == MAX_SEATS) {
            return FAIL(why, FAILURE_INVALID, "line %d: a match has room for %d bots", entry->line,
                        MAX_SEATS);
        }
        battle->bots[battle->bot_count++] = bot_reference_parse(item);
    }
    return true;
}

static bool skip(const char **at, char wanted) {
    *at += strspn(*at, SPACES);
    bool found = **at == wanted;
    *at += found;
    return found;
}

/* A question mark or nothing is NaN. Robocode drops a minus sign, and so must we. */
static bool take_coordinate(const char **at, double *value) {
    *value = NAN;
    if (skip(at, '?')) {
        return true;
    }
    skip(at, '-');
    size_t length = strspn(*at, "0123456789.");
    char *digits = text_format("%.*s", (int)length, *at);
    bool good = length == 0 || text_to_number(digits, value);
    free(digits);
    *at += length;
    return good;
}

/*
 * "(x,y,heading)", of which the end may be left off. Without brackets each comma begins the next
 * tank's position, so in Robocode "100,120,90" gives three tanks an x, and nothing more.
 */
static bool take_start(const char **at, start_position *start) {
    double values[3] = {NAN, NAN, NAN};
    bool good = true;
    if (skip(at, '(')) {
        for (size_t i = 0; good && i < COUNT_OF(values) && (i == 0 || skip(at, ',')); i++) {
            good = take_coordinate(at, &values[i]);
        }
        good = good && skip(at, ')');
    } else {
        good = take_coordinate(at, &values[0]);
    }
    /* A heading has 0 north, and goes clockwise. */
    *start = (start_position){values[0], values[1], fmod(450 - fmod(values[2], 360), 360)};
    return good;
}

static bool read_starts(const property *entry, battle_file *battle, failure *why) {
    for (const char *at = entry == NULL ? "" : entry->value; *at != '\0';) {
        if (battle->start_count == MAX_SEATS) {
            return FAIL(why, FAILURE_INVALID, "line %d: a match has room for %d positions",
                        entry->line, MAX_SEATS);
        }
        if (!take_start(&at, &battle->starts[battle->start_count++]) ||
            !(skip(&at, ',') || *at == '\0')) {
            return refuse(entry, "a list such as (50,50,90),(?,?,?)", why);
        }
    }
    return true;
}

static const property *find(const battle_file *battle, const char *key) {
    char *full = text_format("robocode.%s", key);
    const property *entry = properties_find(&battle->entries, full);
    free(full);
    return entry;
}

static bool check_is_battle(const properties *entries, failure *why) {
    for (size_t i = 0; i < entries->count; i++) {
        if (text_starts_with(entries->items[i].key, "robocode.battle")) {
            return true;
        }
    }
    return FAIL(why, FAILURE_INVALID,
                "this is not a battle file: it has no line such as "
                "robocode.battle.selectedRobots=sample.Walls,sample.Fire");
}

bool battle_file_read(bytes content, battle_file *battle, failure *why) {
    *battle = (battle_file){
        .rounds = 10,
        .battlefield = {.width = 800,
                        .height = 600,
                        .gun_cooling = 0.1,
                        .inactivity_turns = 450,
                        .sentry_border = 100},
    };
    battlefield_rules *battlefield = &battle->battlefield;
    return properties_read(content, &battle->entries, why) &&
           check_is_battle(&battle->entries, why) &&
           read_integer(find(battle, "battleField.width"), &battlefield->width, why) &&
           read_integer(find(battle, "battleField.height"), &battlefield->height, why) &&
           read_integer(find(battle, "battle.numRounds"), &battle->rounds, why) &&
           read_number(find(battle, "battle.gunCoolingRate"), &battlefield->gun_cooling, why) &&
           read_integer(find(battle, "battle.rules.inactivityTime"), &battlefield->inactivity_turns,
                        why) &&
           read_integer(find(battle, "battle.sentryBorderSize"), &battlefield->sentry_border,
                        why) &&
           read_switch(find(battle, "battle.hideEnemyNames"), &battle->hide_names, why) &&
           read_bots(find(battle, "battle.selectedRobots"), battle, why) &&
           read_starts(find(battle, "battle.initialPositions"), battle, why);
}

void battle_file_free(battle_file *battle) {
    properties_free(&battle->entries);
    *battle = (battle_file){0};
}
