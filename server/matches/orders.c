#include "matches/orders.h"

#include "archive/package.h"
#include "bots/bots.h"
#include "db/sql.h"
#include "engine/frame.h"
#include "matches/arenas.h"
#include "matches/orders.sql.h"
#include "play/settings_json.h"

static json_t *ids_json(const int64_t *ids, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++) {
        json_array_append_new(list, json_integer(ids[i]));
    }
    return list;
}

/* A list of objects, keyed like the struct. */
static sql_value fixtures_encode(const fixture *matches, size_t count) {
    json_t *rows = json_array();
    for (const fixture *match = matches; match < matches + count; match++) {
        json_array_append_new(rows,
                              json_pack("{so sI so sb si si si}", "bot_ids",
                                        ids_json(match->bot_ids, match->entrant_count), "seed",
                                        (json_int_t)match->seed, "focus_ids",
                                        ids_json(match->focus_ids, match->focus_count), "is_debut",
                                        match->is_debut, "step", match->step, "meeting",
                                        match->meeting, "delay_s", match->delay_s));
    }
    return sql_json(rows);
}

bool matches_add(database *db, const match_order *order, const fixture *matches, size_t count,
                 int64_t *last_id, failure *why) {
    sql_rows *rows =
        SQL(db, why, SQL_ADD_MATCHES, fixtures_encode(matches, count),
            sql_json(match_settings_json(&order->settings)),
            sql_text(rule_set_version(order->settings.rules)), sql_id(order->arena_id),
            sql_id(order->owner_id), sql_id(order->ladder_id), sql_id(order->tournament_id),
            sql_id(order->batch_id), sql_bool(order->has_memory), sql_bool(order->is_private));
    int64_t unwanted = 0;
    return sql_take_int(rows, "id", last_id == NULL ? &unwanted : last_id);
}

bool match_queue_one(database *transaction, const caller *who, const match_order *order,
                     const fixture *match, int64_t *id, failure *why) {
    return bots_hold(transaction, who, ids_json(match->bot_ids, match->entrant_count), why) &&
           matches_add(transaction, order, match, 1, id, why);
}

bool resolved_bots_check(const resolved_bot *bots_found, int count, const match_settings *settings,
                         failure *why) {
    int seat_count = 0;
    for (int i = 0; i < count; i++) {
        seat_count += bots_found[i].seat_count;
        /* A remote bot has one connection, and so can take only one seat. */
        for (int earlier = 0; bots_found[i].is_remote && earlier < i; earlier++) {
            if (bots_found[earlier].id == bots_found[i].id) {
                return FAIL(why, FAILURE_INVALID, "the remote bot %lld can be entered only once",
                            (long long)bots_found[i].id);
            }
        }
    }
    return match_check_settings(settings, count, seat_count, why);
}

bool resolved_bots_are_classic(const resolved_bot *bots_found, size_t count) {
    bool are_classic = true;
    for (size_t i = 0; i < count; i++) {
        are_classic = are_classic && bots_found[i].is_classic;
    }
    return are_classic;
}

bool resolved_bot_find(database *db, const caller *who, const json_t *field,
                       const match_settings *settings, resolved_bot *found, failure *why) {
    bot_record bot;
    if (!bot_resolve(db, who, field, &bot, why)) {
        return false;
    }
    *found = (resolved_bot){bot.id, bot.member_count, bot.origin == ORIGIN_CLASSIC,
                            bot.origin == ORIGIN_REMOTE};
    return bot_check_playable(&bot, why) &&
           match_check_origin(settings, bot.name, found->is_classic, why);
}

static bool read_bots(database *db, const caller *who, const json_t *bots, match_settings *settings,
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
    resolved_bot bots_found[MAX_SEATS];
    for (int i = 0; i < match->entrant_count; i++) {
        if (!resolved_bot_find(db, who, json_array_get(bots, (size_t)i), settings, &bots_found[i],
                               why)) {
            failure_prefix(why, "bots[%d]", i);
            return false;
        }
        match->bot_ids[i] = bots_found[i].id;
    }
    match_settle_rules(settings,
                       resolved_bots_are_classic(bots_found, (size_t)match->entrant_count));
    return resolved_bots_check(bots_found, match->entrant_count, settings, why);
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

static bool read_arena(database *db, const json_t *body, match_order *order, failure *why) {
    const char *name = NULL;
    if (!json_read_text(body, "arena", &name, why) || name == NULL) {
        return json_field(body, "arena") == NULL;
    }
    arena_list found;
    if (!arenas_list(db, name, (db_page){.limit = 1}, &found, why)) {
        return false;
    }
    order->arena_id = found.count > 0 ? found.items[0].id : 0;
    arena_list_free(&found);
    return order->arena_id != 0
               ? fit_to_arena(body, &order->settings, why)
               : FAIL(why, FAILURE_INVALID, "there is no arena \"%.80s\"; register it first", name);
}

bool match_request_queue(database *transaction, const caller *who, json_t *body, int64_t *id,
                         failure *why) {
    static const char *const FIELDS[] = {
        "bots", MATCH_SETTINGS_FIELDS, "starts", "seed", "debug", "arena", NULL};
    match_order order = {.settings = match_request_defaults(), .owner_id = who->account_id};
    fixture match = {0};
    return json_check_fields(body, FIELDS, why) &&
           match_settings_read(body, &order.settings, why) &&
           (json_field(body, "arena") == NULL ||
            policy_check_admin(who, "queues a match on an outside arena", why)) &&
           read_arena(transaction, body, &order, why) &&
           read_bots(transaction, who, json_field(body, "bots"), &order.settings, &match, why) &&
           match_queue_one(transaction, who, &order, &match, id, why);
}
