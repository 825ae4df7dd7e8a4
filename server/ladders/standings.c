#include "ladders/standings.h"

#include "bots/bots.h"
#include "db/sql.h"
#include "http/lists.h"
#include "ladders/ladders.h"
#include "ladders/progress.h"
#include "ladders/reports.h"
#include "ladders/results.h"
#include "ladders/setup.h"
#include "ladders/standings.sql.h"

#define IDENTITY "rank", "bot_id", "name", "version"

/* Leaves *bot_id alone if the parameter is absent. */
static bool read_entrant(http_request *req, const ladder_record *ladder, const char *parameter,
                         int64_t *bot_id) {
    const char *text = request_parameter(req, parameter);
    return text == NULL ||
           ladder_find_entry(req->db, ladder, bot_ref_parse(text), bot_id, &req->why);
}

static bool require_entrant(http_request *req, const ladder_record *ladder, const char *parameter,
                            int64_t *bot_id) {
    return request_parameter(req, parameter) != NULL
               ? read_entrant(req, ladder, parameter, bot_id)
               : FAIL_AS(&req->why, CODE_MALFORMED,
                         "the parameter %s is missing; it is a bot's id or name", parameter);
}

static bool handle_standings(http_request *req) {
    ladder_record ladder;
    if (!ladder_get_requested(req, &ladder)) {
        return false;
    }
    static const char *const COLUMNS[] = {
        IDENTITY,   "aps",     "aps_ci",    "pwin",     "anpp",        "vote",        "survival",
        "pairings", "battles", "latest_at", "estimate", "estimate_ci", "provisional", NULL};
    return respond_whole_list(req, report_standings((report_source){req->db, &ladder}, &req->why),
                              COLUMNS);
}

static bool handle_pairings(http_request *req) {
    ladder_record ladder;
    if (!ladder_get_requested(req, &ladder)) {
        return false;
    }
    static const char *const COLUMNS[] = {IDENTITY,           "aps",    "aps_ci",  "npp",
                                          "survival",         "knnpbi", "battles", "latest_at",
                                          "imported_battles", NULL};
    int64_t bot_id = 0;
    return require_entrant(req, &ladder, "bot", &bot_id) &&
           respond_whole_list(
               req, report_pairings((report_source){req->db, &ladder}, bot_id, &req->why), COLUMNS);
}

static bool handle_history(http_request *req) {
    ladder_record ladder;
    if (!ladder_get_requested(req, &ladder)) {
        return false;
    }
    static const char *const COLUMNS[] = {"time", IDENTITY, "aps", "estimate", "estimate_ci", NULL};
    bot_ref bot = bot_ref_parse(request_parameter(req, "bot"));
    int64_t unused = 0;
    return require_entrant(req, &ladder, "bot", &unused) &&
           respond_whole_list(
               req,
               sql_take_list(SQL(req->db, &req->why, SQL_LIST_HISTORY, sql_int(ladder.id),
                                 sql_id(bot.id), sql_text(bot.label))),
               COLUMNS);
}

static bool handle_movers(http_request *req) {
    ladder_record ladder;
    return ladder_get_requested(req, &ladder) &&
           respond_whole_list(
               req, sql_take_list(SQL(req->db, &req->why, SQL_LIST_MOVERS, sql_int(ladder.id))),
               NULL);
}

static bool handle_progress(http_request *req) {
    ladder_record ladder;
    int64_t bot_id = 0;
    return ladder_get_requested(req, &ladder) && require_entrant(req, &ladder, "bot", &bot_id) &&
           respond_json(req, MHD_HTTP_OK,
                        report_progress((report_source){req->db, &ladder}, bot_id, &req->why));
}

static bool add_name(http_request *req, json_t *side) {
    bot_record bot;
    if (!bot_get(req->db, &req->who, (bot_ref){.id = json_integer_at(side, "bot_id")}, &bot,
                 &req->why)) {
        return false;
    }
    json_object_update_new(side, json_pack("{ss ss}", "name", bot.name, "version", bot.version));
    return true;
}

static bool handle_common_opponents(http_request *req) {
    ladder_record ladder;
    if (!ladder_get_requested(req, &ladder)) {
        return false;
    }
    static const char *const COLUMNS[] = {IDENTITY,     "aps",           "rival_aps",
                                          "difference", "survival",      "rival_survival",
                                          "battles",    "rival_battles", NULL};
    int64_t bot_ids[2] = {0};
    bool as_csv = false;
    if (!require_entrant(req, &ladder, "bot", &bot_ids[0]) ||
        !require_entrant(req, &ladder, "rival", &bot_ids[1]) || !list_wants_csv(req, &as_csv)) {
        return false;
    }
    json_t *report = report_common((report_source){req->db, &ladder}, bot_ids, &req->why);
    bool good =
        report != NULL && add_name(req, json_field(report, "bot")) &&
        add_name(req, json_field(report, "rival")) &&
        (as_csv ? respond_whole_list(req, json_incref(json_field(report, "opponents")), COLUMNS)
                : respond_json(req, MHD_HTTP_OK, json_incref(report)));
    json_decref(report);
    return good;
}

static json_t *read_results(http_request *req, db_page page) {
    ladder_record ladder;
    if (!ladder_get_requested(req, &ladder)) {
        return NULL;
    }
    result_filter filter = {0};
    bool good = read_entrant(req, &ladder, "bot", &filter.bot_id) &&
                read_entrant(req, &ladder, "rival", &filter.rival_id) &&
                request_read_integer(req, "key", 1, INT64_MAX, &filter.key_id);
    return good ? ladder_list_results(req->db, &ladder, &filter, page, &req->why) : NULL;
}

static bool handle_list_results(http_request *req) {
    static const char *const COLUMNS[] = {"id",          "bot_id",       "name",
                                          "version",     "score",        "firsts",
                                          "rival_id",    "rival_name",   "rival_version",
                                          "rival_score", "rival_firsts", "share",
                                          "void",        "match_id",     "key_id",
                                          "uploader",    "recorded_at",  "client",
                                          "imported",    "battles",      NULL};
    return respond_list(req, read_results, COLUMNS);
}

static bool handle_rebuild(http_request *req) {
    ladder_record ladder;
    return ladder_lock_for_change(req->db, req->word, 0, &ladder, &req->why) &&
           ladder_resum_pairings(req->db, &ladder, 0, &req->why) &&
           ladder_respond(req, MHD_HTTP_OK, ladder.slug);
}

// clang-format off
const route STANDINGS_ROUTES[] = {
    {"GET",  API_PREFIX "/ladders/*/standings", handle_standings,        ACTION_READ,
     .parameters = {TABLE_PARAMETERS}},
    {"GET",  API_PREFIX "/ladders/*/pairings",  handle_pairings,         ACTION_READ,
     .parameters = {"bot", TABLE_PARAMETERS}},
    {"GET",  API_PREFIX "/ladders/*/history",   handle_history,          ACTION_READ,
     .parameters = {"bot", TABLE_PARAMETERS}},
    {"GET",  API_PREFIX "/ladders/*/movers",    handle_movers,           ACTION_READ,
     .parameters = {PAGE_PARAMETERS}},
    {"GET",  API_PREFIX "/ladders/*/progress",  handle_progress,         ACTION_READ,
     .parameters = {"bot"}},
    {"GET",  API_PREFIX "/ladders/*/compare",   handle_common_opponents, ACTION_READ,
     .parameters = {"bot", "rival", "format"}},
    {"GET",  API_PREFIX "/ladders/*/results",   handle_list_results,     ACTION_READ,
     .parameters = {"bot", "rival", "key", TABLE_PARAMETERS}},
    {"POST", API_PREFIX "/ladders/*/rebuild",   handle_rebuild,          .action = ACTION_ADMINISTER},
    {0},
};
// clang-format on
