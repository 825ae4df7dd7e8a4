#include "api/match_request.h"

#include <string.h>

#include "base/text.h"
#include "match/settings_json.h"
#include "store/arenas.h"
#include "store/bots.h"

static const char *const FIELDS[] = {"bots",
                                     "rules",
                                     "rounds",
                                     "width",
                                     "height",
                                     "gun_cooling",
                                     "inactivity_turns",
                                     "sentry_border",
                                     "hide_names",
                                     "starts",
                                     "seed",
                                     "turn_budget_ms",
                                     "turn_timeout_ms",
                                     "arena",
                                     NULL};

static bool find_newest(store *db, const bot_filter *filter, bot_list *found, failure *why) {
    return store_list_bots(db, filter, (store_page){.limit = 1}, found, why);
}

/* Suggests a bot whose name holds the first word, which catches most slips of case or version. */
static bool refuse_label(store *db, const char *label, failure *why) {
    buffer word = {0};
    buffer_append(&word, label, strcspn(label, " "));
    bot_list similar = {0};
    if (word.size > 0 &&
        find_newest(db, &(bot_filter){.search = buffer_text(&word)}, &similar, why) &&
        similar.count > 0) {
        const bot_record *bot = &similar.items[0];
        failure_set(why, FAILURE_INVALID, "there is no bot \"%.200s\"; did you mean \"%s%s%s\"?",
                    label, bot->name, bot->version[0] == '\0' ? "" : " ", bot->version);
    } else {
        failure_set(why, FAILURE_INVALID, "there is no bot \"%.200s\"; upload it first", label);
    }
    bot_list_free(&similar);
    buffer_free(&word);
    return false;
}

/* A remote bot has one connection, and so can take only one seat. */
static bool check_entry(const match_order *order, int place, const bot_record *bot, failure *why) {
    for (int i = 0; bot->origin == ORIGIN_REMOTE && i < place; i++) {
        if (order->bot_ids[i] == bot->id) {
            return FAIL(why, FAILURE_INVALID, "the remote bot %s can be entered only once",
                        bot->name);
        }
    }
    return match_check_origin(&order->settings, bot->name, bot->origin == ORIGIN_CLASSIC, why);
}

static bool enter_bot(store *db, const json_t *reference, match_order *order, int place,
                      int *seat_count, failure *why) {
    bot_filter filter = {.id = json_integer_value(reference),
                         .label = json_string_value(reference)};
    if (filter.id <= 0 && filter.label == NULL) {
        return json_refuse("a bot", "an id, a name, or \"name version\"", reference, why);
    }
    bot_list found;
    if (!find_newest(db, &filter, &found, why)) {
        return false;
    }
    bool exists = found.count > 0;
    bool fits = exists && check_entry(order, place, &found.items[0], why);
    if (exists) {
        order->bot_ids[place] = found.items[0].id;
        *seat_count += (int)json_array_size(found.items[0].members);
    }
    bot_list_free(&found);
    if (!exists && filter.label != NULL) {
        return refuse_label(db, filter.label, why);
    }
    return exists ? fits : FAIL(why, FAILURE_INVALID, "there is no bot %lld", (long long)filter.id);
}

static bool read_bots(store *db, const json_t *bots, match_order *order, int *seat_count,
                      failure *why) {
    if (bots == NULL) {
        return FAIL(why, FAILURE_INVALID, "bots is missing; it lists who plays, by id or name");
    }
    if (!json_is_array(bots)) {
        return json_refuse("bots", "a list", bots, why);
    }
    if (json_array_size(bots) > MAX_SEATS) {
        return FAIL(why, FAILURE_INVALID, "a match has room for %d tanks, but bots lists %zu",
                    MAX_SEATS, json_array_size(bots));
    }
    order->entrant_count = (int)json_array_size(bots);
    for (int i = 0; i < order->entrant_count; i++) {
        if (!enter_bot(db, json_array_get(bots, (size_t)i), order, i, seat_count, why)) {
            failure_prefix(why, "bots[%d]", i);
            return false;
        }
    }
    return true;
}

static bool check_fit_for_arena(const json_t *body, const match_settings *settings, failure *why) {
    static const char *const BEYOND_OUR_SAY[] = {"seed", "starts", "turn_budget_ms", NULL};
    for (const char *const *field = BEYOND_OUR_SAY; *field != NULL; field++) {
        if (json_field(body, *field) != NULL) {
            return FAIL(why, FAILURE_INVALID, "%s cannot be set on an outside arena", *field);
        }
    }
    return settings->rules == RULES_TANK_ROYALE ||
           FAIL(why, FAILURE_INVALID, "an outside arena plays only tank-royale rules");
}

static bool read_arena(store *db, const json_t *body, match_order *order, failure *why) {
    const char *name = NULL;
    if (!json_read_text(body, "arena", &name, why) || name == NULL) {
        return json_field(body, "arena") == NULL;
    }
    arena_list found;
    if (!store_list_arenas(db, name, (store_page){.limit = 1}, &found, why)) {
        return false;
    }
    order->arena_id = found.count > 0 ? found.items[0].id : 0;
    arena_list_free(&found);
    return order->arena_id != 0
               ? check_fit_for_arena(body, &order->settings, why)
               : FAIL(why, FAILURE_INVALID, "there is no arena \"%.80s\"; register it first", name);
}

bool match_request_read(store *db, json_t *body, match_order *order, failure *why) {
    *order = (match_order){.settings = match_default_settings()};
    int seat_count = 0;
    return (json_is_object(body) || json_refuse("the body", "an object", body, why)) &&
           json_check_fields(body, FIELDS, why) &&
           match_settings_read(body, &order->settings, why) && read_arena(db, body, order, why) &&
           read_bots(db, json_field(body, "bots"), order, &seat_count, why) &&
           match_check_settings(&order->settings, order->entrant_count, seat_count, why);
}
