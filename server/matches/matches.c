#include "matches/matches.h"

#include <stdlib.h>

#include "accounts/accounts.h"
#include "base/memory.h"
#include "base/text.h"
#include "events/waiting.h"
#include "http/lists.h"
#include "matches/matches.sql.h"
#include "matches/orders.h"
#include "play/settings.h"
#include "play/settings_json.h"
#include "policy/visibility.h"

static bool read_match(sql_row row, const caller *reader, match_summary *match, failure *why) {
    match->id = row_int64(row, "id");
    match->attempt = row_int(row, "attempt");
    match->rules_version = row_text(row, "rules_version");
    match->arena = row_text(row, "arena");
    match->source.purpose = row_text(row, "purpose");
    match->source.owner_id = row_int64(row, "owner_id");
    match->source.batch_id = row_int64(row, "batch_id");
    match->source.owner = row_text(row, "owner");
    match->source.ladder = row_text(row, "ladder");
    match->source.tournament = row_text(row, "tournament");
    match->has_memory = row_bool(row, "memory");
    match->rerun.original_id = row_int64(row, "rerun_of");
    match->rerun.is_compared = row_bool(row, "is_compared");
    match->rerun.difference =
        (parting){row_int(row, "differing_round"), row_int(row, "differing_turn")};
    match->is_private = row_int64(row, "private_to") != 0;
    match->is_pruned = row_time_ms(row, "pruned_at") != 0;
    match->is_pinned = row_bool(row, "pinned");
    match->is_void = row_bool(row, "is_void");
    match->rounds_played = row_int(row, "rounds_played");
    match->result.turns = row_int64(row, "turns");
    match->result.turn_budget_ms = row_real(row, "turn_budget_ms");
    match->error =
        row_text(row, policy_allows(reader, ACTION_ADMINISTER, NO_FACTS) ? "error" : "shown_error");
    match->created_at_ms = row_time_ms(row, "created_at");
    match->started_at_ms = row_time_ms(row, "started_at");
    match->ended_at_ms = row_time_ms(row, "ended_at");
    match->settings = match_default_settings();

    json_t *settings = row_json(row, "settings");
    bool good = match_settings_read(settings, &match->settings, why) &&
                match_state_parse(row_text(row, "state"), &match->state, why);
    json_decref(settings);
    return good || FAIL(why, FAILURE_SYSTEM, "match %lld is damaged: %s", (long long)match->id,
                        why->message);
}

static match_outcome outcome_named(const char *name) {
    for (int outcome = 0; name != NULL && outcome < OUTCOME_COUNT; outcome++) {
        if (text_equal(name, match_outcome_name((match_outcome)outcome))) {
            return (match_outcome)outcome;
        }
    }
    return OUTCOME_OK;
}

entrant_result results_read(sql_row row) {
    return (entrant_result){
        .rank = row_int(row, "rank"),
        .card = {.total = row_int64(row, "score"),
                 .survival = row_int64(row, "survival"),
                 .last_survivor_bonus = row_int64(row, "last_survivor_bonus"),
                 .bullet_damage = row_int64(row, "bullet_damage"),
                 .bullet_bonus = row_int64(row, "bullet_bonus"),
                 .ram_damage = row_int64(row, "ram_damage"),
                 .ram_bonus = row_int64(row, "ram_bonus"),
                 .firsts = row_int(row, "firsts"),
                 .seconds = row_int(row, "seconds"),
                 .thirds = row_int(row, "thirds")},
        .skipped_turns = row_int(row, "skipped_turns"),
        .outcome = outcome_named(row_text(row, "outcome")),
    };
}

static void read_entrant(sql_row row, match_summary *match) {
    match->entrants[match->entrant_count] = (match_entrant){
        .bot_id = row_int64(row, "bot_id"),
        .name = row_text(row, "name"),
        .version = row_text(row, "version"),
        .is_remote = text_equal(row_text(row, "kind"), "remote"),
        .owner_id = row_int64(row, "bot_owner_id"),
        .owner = row_text(row, "bot_owner"),
        .has_public_logs = row_bool(row, "public_logs"),
        .seat_count = row_int(row, "seat_count"),
    };
    match->result.entrants[match->entrant_count] = results_read(row);
    match->result.entrant_count = ++match->entrant_count;
}

void match_list_free(match_list *matches) {
    free(matches->items);
    sql_free(matches->rows);
    *matches = (match_list){0};
}

static bool read_matches(sql_rows *rows, const caller *reader, int limit, match_list *matches,
                         failure *why) {
    *matches = (match_list){.rows = rows};
    if (rows == NULL) {
        return false;
    }
    matches->items = memory_new((size_t)limit, sizeof *matches->items);
    for (sql_row row = {rows, 0}; row.index < sql_count(rows); row.index++) {
        if (row_int(row, "ordinal") == 0 &&
            !read_match(row, reader, &matches->items[matches->count++], why)) {
            match_list_free(matches);
            return false;
        }
        read_entrant(row, &matches->items[matches->count - 1]);
    }
    return true;
}

static bool no_such_match(int64_t id, failure *why) {
    return FAIL(why, FAILURE_NOT_FOUND, "there is no match %lld", (long long)id);
}

bool matches_list(database *db, const match_filter *filter, db_page page, match_list *matches,
                  failure *why) {
    sql_rows *rows = SQL(db, why, SQL_LIST_MATCHES, sql_reader(&filter->reader), sql_id(filter->id),
                         sql_text(filter->state), sql_text(filter->rules), sql_text(filter->owner),
                         sql_id(filter->bot.id), sql_text(filter->bot.label),
                         sql_id(filter->ladder_id), sql_id(filter->tournament_id),
                         sql_id(filter->batch_id), sql_id(page.after), sql_int(page.limit));
    return read_matches(rows, &filter->reader, page.limit, matches, why);
}

bool match_get(database *db, const caller *reader, int64_t id, match_list *match, failure *why) {
    *match = (match_list){0};
    if (id > 0 &&
        !matches_list(db, &(match_filter){.reader = *reader, .id = id}, ONE_ITEM, match, why)) {
        return false;
    }
    if (match->count == 0) {
        match_list_free(match);
        return no_such_match(id, why);
    }
    return true;
}

bool match_with_requested(http_request *req,
                          bool (*answer)(http_request *req, const match_summary *match)) {
    match_list found = {0};
    bool is_write = db_is_transaction(req->db);
    bool answered =
        (!is_write || sql_done(SQL(req->db, &req->why, SQL_LOCK_MATCH, sql_int(req->ids[0])))) &&
        match_get(req->db, &req->who, req->ids[0], &found, &req->why) &&
        answer(req, &found.items[0]);
    match_list_free(&found);
    return answered;
}

bool matches_cancel(database *db, const match_selection *which, failure *why) {
    return sql_done(SQL(db, why, SQL_CANCEL_MATCHES, sql_id(which->id), sql_id(which->batch_id),
                        sql_id(which->ladder_id), sql_id(which->tournament_id)));
}

bool matches_cancel_unplayable(database *db, int64_t ladder_id, json_t *playable_ids,
                               failure *why) {
    return sql_done(
        SQL(db, why, SQL_CANCEL_UNPLAYABLE, sql_int(ladder_id), sql_json(playable_ids)));
}

static bool respond_with_match(http_request *req, int status, int64_t id) {
    match_list found;
    bool answered = match_get(req->db, &req->who, id, &found, &req->why) &&
                    respond_json(req, status, match_summary_json(&found.items[0]));
    match_list_free(&found);
    return answered;
}

bool match_respond_queued(http_request *req, int64_t id) {
    req->location = text_format(API_PREFIX "/matches/%lld", (long long)id);
    return respond_with_match(req, MHD_HTTP_ACCEPTED, id);
}

static bool handle_queue_match(http_request *req) {
    int64_t id = 0;
    return quota_check_matches(req, 1) &&
           match_request_queue(req->db, &req->who, req->json, &id, &req->why) &&
           match_respond_queued(req, id);
}

/* The parameter "ladder" or "tournament" has a slug, for which the statement finds the id. */
static bool read_slug(http_request *req, const char *parameter, const char *statement,
                      int64_t *id) {
    const char *slug = request_parameter(req, parameter);
    return slug == NULL ||
           (sql_take_int(SQL(req->db, &req->why, statement, sql_text(slug), sql_reader(&req->who)),
                         "id", id) &&
            (*id != 0 ||
             FAIL(&req->why, FAILURE_NOT_FOUND, "there is no %s \"%.80s\"", parameter, slug)));
}

static bool read_source(http_request *req, match_filter *filter) {
    return read_slug(req, "ladder", SQL_FIND_ROOT_LADDER, &filter->ladder_id) &&
           read_slug(req, "tournament", SQL_FIND_TOURNAMENT, &filter->tournament_id) &&
           request_read_integer(req, "batch", 1, INT64_MAX, &filter->batch_id);
}

static bool read_filter(http_request *req, match_filter *filter) {
    *filter = (match_filter){.reader = req->who,
                             .state = request_parameter(req, "state"),
                             .rules = request_parameter(req, "rules"),
                             .owner = request_parameter(req, "owner"),
                             .bot = bot_ref_parse(request_parameter(req, "bot"))};
    match_state state;
    rule_set rules;
    bool known = (filter->state == NULL || match_state_parse(filter->state, &state, &req->why)) &&
                 (filter->rules == NULL || rule_set_parse(filter->rules, &rules, &req->why));
    return known ? read_source(req, filter)
                 : FAIL_AS(&req->why, CODE_MALFORMED, "%s", req->why.message);
}

static json_t *read_match_page(http_request *req, db_page page) {
    match_filter filter;
    match_list matches;
    if (!read_filter(req, &filter) || !matches_list(req->db, &filter, page, &matches, &req->why)) {
        return NULL;
    }
    json_t *items = json_array();
    for (size_t i = 0; i < matches.count; i++) {
        json_array_append_new(items, match_summary_json(&matches.items[i]));
    }
    match_list_free(&matches);
    return items;
}

static bool handle_list_matches(http_request *req) {
    return respond_list(req, read_match_page, NULL);
}

static bool wait_and_respond(http_request *req, const match_summary *match) {
    if (request_parameter(req, "wait") == NULL) {
        return respond_json(req, MHD_HTTP_OK, match_summary_json(match));
    }
    return request_wait_for_match(req, match->id) &&
           respond_with_match(req, MHD_HTTP_OK, match->id);
}

static bool handle_get_match(http_request *req) {
    return match_with_requested(req, wait_and_respond);
}

static json_t *read_attempts(http_request *req, db_page page) {
    return sql_take_list(SQL(req->db, &req->why, SQL_LIST_ATTEMPTS, sql_int(req->ids[0]),
                             sql_int(page.after), sql_int(page.limit)));
}

static bool respond_with_attempts(http_request *req, const match_summary *match) {
    (void)match;
    return respond_list(req, read_attempts, NULL);
}

static bool handle_list_attempts(http_request *req) {
    return match_with_requested(req, respond_with_attempts);
}

static bool cancel(http_request *req, const match_summary *match) {
    return request_authorize(req, (policy_facts){.owner_id = match->source.owner_id}) &&
           (match->state == MATCH_CANCELLED || !match_state_has_ended(match->state) ||
            FAIL(&req->why, FAILURE_CONFLICT, "match %lld has already %s", (long long)match->id,
                 match_state_name(match->state))) &&
           matches_cancel(req->db, &(match_selection){.id = match->id}, &req->why) &&
           respond_with_match(req, MHD_HTTP_OK, match->id);
}

static bool handle_cancel_match(http_request *req) {
    return match_with_requested(req, cancel);
}

// clang-format off
const route MATCH_ROUTES[] = {
    {"POST", API_PREFIX "/matches",            handle_queue_match,   ACTION_USE_ACCOUNT,
     .body = BODY_JSON},
    {"GET",  API_PREFIX "/matches",            handle_list_matches,  ACTION_READ,
     .parameters = {"state", "rules", "bot", "owner", "ladder", "tournament", "batch",
                    PAGE_PARAMETERS}},
    {"GET",  API_PREFIX "/matches/#",          handle_get_match,     ACTION_READ,
     .parameters = {"wait"}},
    {"POST", API_PREFIX "/matches/#/cancel",   handle_cancel_match,  .action = ACTION_CHANGE_MATCH},
    {"GET",  API_PREFIX "/matches/#/attempts", handle_list_attempts, ACTION_ADMINISTER,
     .parameters = {PAGE_PARAMETERS}},
    {0},
};
// clang-format on
