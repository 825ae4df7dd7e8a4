#include "matches/reruns.h"

#include "accounts/accounts.h"
#include "base/text.h"
#include "db/sql.h"
#include "matches/matches.h"
#include "matches/memory.h"
#include "matches/orders.h"
#include "matches/reruns.sql.h"
#include "recording/difference.h"

static bool save_start_data(database *transaction, const finished_match *match, failure *why) {
    bool good = true;
    for (int i = 0; good && i < match->plan->entrant_count; i++) {
        const file_set *data = &match->plan->saved_data[i];
        buffer zip = {0};
        good = data->count == 0 ||
               (zip_pack_compressed(data, &zip, why) &&
                sql_done(SQL(transaction, why, SQL_ADD_START_DATA, sql_int(match->claim.match_id),
                             sql_int(i), sql_bytes(buffer_bytes(&zip)))));
        buffer_free(&zip);
    }
    return good;
}

bool rerun_save(database *transaction, const finished_match *match, failure *why) {
    sql_value id = sql_int(match->claim.match_id);
    if (match->difference != NULL) {
        return sql_done(SQL(transaction, why, SQL_NOTE_DIFFERENCE, id,
                            sql_int(match->claim.attempt), sql_int(match->difference->round),
                            sql_int(match->difference->turn)));
    }
    return match->script == NULL || (sql_done(SQL(transaction, why, SQL_ADD_SCRIPT, id,
                                                  sql_json(json_incref(match->script)))) &&
                                     save_start_data(transaction, match, why));
}

/* A new object; or NULL, with the reason why the match cannot be played again. */
static json_t *read_script(database *db, int64_t match_id, failure *why) {
    sql_rows *rows = SQL(db, why, SQL_READ_SCRIPT, sql_int(match_id));
    if (rows == NULL) {
        return NULL;
    }
    sql_row row = {rows, 0};
    long long id = match_id;
    json_t *script = NULL;
    if (sql_count(rows) == 0) {
        failure_set(why, FAILURE_CONFLICT,
                    "match %lld was stored without its robots' seeds, by an earlier release", id);
    } else if (row_bool(row, "has_lost_data")) {
        failure_set(why, FAILURE_GONE,
                    "the saved data that match %lld began with was pruned with its replay", id);
    } else {
        script = row_json(row, "script");
        failure_set(why, FAILURE_CONFLICT,
                    "the robots of match %lld were late more than the %d times that are kept", id,
                    SCRIPT_MAX_DELAYS);
    }
    sql_free(rows);
    return script;
}

bool rerun_load(database *db, int64_t match_id, match_script *script, match_plan *plan,
                failure *why) {
    json_t *stored = read_script(db, match_id, why);
    if (stored == NULL) {
        return false;
    }
    *script = script_read(stored);
    plan->script = script;
    json_decref(stored);
    return memory_take_rows(SQL(db, why, SQL_READ_START_DATA, sql_int(match_id)), plan);
}

bool rerun_compare_round(database *db, int64_t original_id, const round_result *round,
                         bytes recording, parting *difference, failure *why) {
    if (difference->round != 0) {
        return true;
    }
    sql_rows *rows =
        SQL(db, why, SQL_READ_ORIGINAL_ROUND, sql_int(original_id), sql_int(round->round),
            sql_int(round->turns), queue_encode_results(round->entrants, round->entrant_count));
    sql_row row = {rows, 0};
    bytes original = sql_count(rows) > 0 ? row_bytes(row, "recording") : (bytes){0};
    bool good = rows != NULL;
    if (original.data != NULL) {
        good = recordings_first_difference(original, recording, &difference->turn, why);
        difference->round = good && difference->turn > 0 ? round->round : 0;
    } else if (good && (sql_count(rows) == 0 || !row_bool(row, "has_same_results"))) {
        *difference = (parting){round->round, 0};
    }
    sql_free(rows);
    return good;
}

static json_t *script_of(database *db, const match_summary *match, failure *why) {
    long long id = match->id;
    if (match->arena != NULL) {
        failure_set(why, FAILURE_CONFLICT,
                    "match %lld was played on an outside arena, whose seeds are not ours", id);
    } else if (match->state != MATCH_FINISHED) {
        failure_set(why, FAILURE_CONFLICT,
                    "match %lld is %s, and only a finished match can be played again", id,
                    match_state_name(match->state));
    } else {
        return read_script(db, match->id, why);
    }
    return NULL;
}

/* Sets *entrant to the one that "bot" replaces, or to -1. */
static bool read_swap(const json_t *body, const match_summary *match, int *entrant, failure *why) {
    int seat_count = 0;
    for (int i = 0; i < match->entrant_count; i++) {
        seat_count += match->entrants[i].seat_count;
    }
    int seat = -1;
    bool good = json_read_range(body, "seat", 0, seat_count - 1, &seat, why);
    for (*entrant = -1; seat >= 0; seat -= match->entrants[*entrant].seat_count) {
        ++*entrant;
    }
    return good && ((*entrant >= 0) == (json_field(body, "bot") != NULL) ||
                    FAIL(why, FAILURE_INVALID, "seat and bot must be given together"));
}

static bool find_bots(http_request *req, const match_summary *match, fixture *again) {
    resolved_bot bots[MAX_SEATS];
    int swapped = -1;
    bool good = read_swap(req->json, match, &swapped, &req->why);
    for (int i = 0; good && i < match->entrant_count; i++) {
        const match_entrant *first = &match->entrants[i];
        json_t *id = json_integer(first->bot_id);
        good =
            resolved_bot_find(req->db, &req->who, i == swapped ? json_field(req->json, "bot") : id,
                              &match->settings, &bots[i], &req->why) &&
            (bots[i].seat_count == first->seat_count ||
             FAIL(&req->why, FAILURE_INVALID, "that bot takes %d seats, and %s took %d",
                  bots[i].seat_count, first->name, first->seat_count));
        again->bot_ids[i] = good ? bots[i].id : 0;
        json_decref(id);
    }
    return good && resolved_bots_check(bots, match->entrant_count, &match->settings, &req->why);
}

/* One may see a match and not its bots, as in a sealed tournament. */
static bool queue_again(http_request *req, const match_order *order, const fixture *again,
                        int64_t *id) {
    bool good = match_queue_one(req->db, &req->who, order, again, id, &req->why);
    if (!good && req->why.kind == FAILURE_INVALID) {
        failure_prefix(&req->why, "a rerun needs each of its bots to be public or yours");
    }
    return good;
}

static bool queue_rerun(http_request *req, const match_summary *match) {
    static const char *const FIELDS[] = {"debug", "seat", "bot", NULL};
    match_order order = {.settings = match->settings, .owner_id = req->who.account_id};
    order.settings.turn_budget_ms = TURN_BUDGET_OFF;
    fixture again = {.entrant_count = match->entrant_count, .seed = match->settings.seed};
    json_t *script = NULL;
    int64_t id = 0;
    bool good = json_check_fields(req->json, FIELDS, &req->why) &&
                json_read_bool(req->json, "debug", &order.settings.debug, &req->why) &&
                (script = script_of(req->db, match, &req->why)) != NULL &&
                find_bots(req, match, &again) && queue_again(req, &order, &again, &id) &&
                sql_done(SQL(req->db, &req->why, SQL_MAKE_RERUN, sql_int(id), sql_int(match->id)));
    json_decref(script);
    return good && match_respond_queued(req, id);
}

static bool handle_rerun(http_request *req) {
    return quota_check_matches(req, 1) && match_with_requested(req, queue_rerun);
}

/* In a batch, what a robot saved may tell of the private bots that it has met there. */
static bool authorize_script(http_request *req, const match_summary *match) {
    bool good = !match->has_memory || match->source.batch_id == 0 ||
                policy_check(&req->who, ACTION_SEE,
                             (policy_facts){.owner_id = match->source.owner_id}, &req->why);
    for (int i = 0; good && i < match->entrant_count; i++) {
        bot_record bot;
        good = bot_get(req->db, &req->who, (bot_ref){.id = match->entrants[i].bot_id}, &bot,
                       &req->why) &&
               request_authorize(req, (policy_facts){.owner_id = bot.owner_id,
                                                     .is_shared = bot.privacy.public_file});
        if (!good) {
            failure_prefix(&req->why, "%s", match->entrants[i].name);
        }
    }
    return good;
}

static bool answer_script(http_request *req, const match_summary *match) {
    json_t *script = authorize_script(req, match) ? script_of(req->db, match, &req->why) : NULL;
    if (script == NULL) {
        return false;
    }
    json_t *data = sql_take_list(SQL(req->db, &req->why, SQL_LIST_START_DATA, sql_int(match->id)));
    if (json_object_set_new(script, "saved_data", data) != 0) {
        json_decref(script);
        return false;
    }
    return respond_json(req, MHD_HTTP_OK, script);
}

static bool handle_get_script(http_request *req) {
    return match_with_requested(req, answer_script);
}

// clang-format off
const route RERUN_ROUTES[] = {
    {"POST", API_PREFIX "/matches/#/rerun",  handle_rerun,      ACTION_USE_ACCOUNT,
     .body = BODY_OPTIONS},
    {"GET",  API_PREFIX "/matches/#/script", handle_get_script, .action = ACTION_READ_FILE},
    {0},
};
// clang-format on
