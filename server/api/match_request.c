#include "api/match_request.h"

#include "api/mentions.h"
#include "play/settings_json.h"
#include "store/arenas.h"

static bool read_bots(store *db, const caller *who, const json_t *bots, match_settings *settings,
                      fixture *match, failure *why) {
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
    *match = (fixture){.entrant_count = (int)json_array_size(bots), .seed = settings->seed};
    player players[MAX_SEATS];
    for (int i = 0; i < match->entrant_count; i++) {
        if (!mention_find_player(db, who, json_array_get(bots, (size_t)i), settings, &players[i],
                                 why)) {
            failure_prefix(why, "bots[%d]", i);
            return false;
        }
        match->bot_ids[i] = players[i].id;
    }
    match_settle_rules(settings, players_are_classic(players, (size_t)match->entrant_count));
    return players_check(players, match->entrant_count, settings, why);
}

static bool fit_to_arena(const json_t *body, match_settings *settings, failure *why) {
    static const char *const BEYOND_OUR_SAY[] = {"seed", "starts", "turn_budget_ms", NULL};
    for (const char *const *field = BEYOND_OUR_SAY; *field != NULL; field++) {
        if (json_field(body, *field) != NULL) {
            return FAIL(why, FAILURE_INVALID, "%s cannot be set on an outside arena", *field);
        }
    }
    if (settings->debug) {
        return FAIL(why, FAILURE_INVALID, "debug cannot be set on an outside arena");
    }
    match_settle_rules(settings, false);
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
               ? fit_to_arena(body, &order->settings, why)
               : FAIL(why, FAILURE_INVALID, "there is no arena \"%.80s\"; register it first", name);
}

bool match_request_queue(store *db, const caller *who, json_t *body, int64_t *id, failure *why) {
    static const char *const FIELDS[] = {
        "bots", MATCH_SETTINGS_FIELDS, "starts", "seed", "debug", "arena", NULL};
    match_order order = {.settings = match_request_defaults(), .owner_id = who->account_id};
    fixture match;
    return json_check_fields(body, FIELDS, why) &&
           match_settings_read(body, &order.settings, why) &&
           (who->is_admin || json_field(body, "arena") == NULL ||
            FAIL(why, FAILURE_FORBIDDEN, "only an admin queues a match on an outside arena")) &&
           read_arena(db, body, &order, why) &&
           read_bots(db, who, json_field(body, "bots"), &order.settings, &match, why) &&
           store_add_matches(db, &order, &match, 1, id, why);
}
