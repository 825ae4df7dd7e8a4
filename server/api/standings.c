/* The routes that give a ladder's tables. */
#include "api/handlers.h"

#include "api/listing.h"
#include "api/mentions.h"
#include "store/ladder_entries.h"
#include "store/ladder_results.h"
#include "store/rank_history.h"

#define IDENTITY "rank", "bot_id", "name", "version"

report_source standings_source(const exchange *call) {
    return (report_source){call->db, call->settings->views, &call->ladder};
}

/* Leaves *bot_id alone if the parameter is absent. */
static bool read_entrant(exchange *call, const char *parameter, int64_t *bot_id) {
    const char *text = exchange_parameter(call, parameter);
    return text == NULL ||
           store_find_entry(call->db, &call->ladder, mention_in_text(text), bot_id, &call->why);
}

static bool require_entrant(exchange *call, const char *parameter, int64_t *bot_id) {
    return exchange_parameter(call, parameter) != NULL
               ? read_entrant(call, parameter, bot_id)
               : REFUSE(call, MHD_HTTP_BAD_REQUEST,
                        "the parameter %s is missing; it is a bot's id or name", parameter);
}

bool handle_standings(exchange *call) {
    static const char *const COLUMNS[] = {IDENTITY,  "aps",       "aps_ci",   "pwin",
                                          "anpp",    "vote",      "survival", "pairings",
                                          "battles", "latest_at", NULL};
    return listing_answer_whole(call, report_standings(standings_source(call), &call->why),
                                COLUMNS);
}

bool handle_pairings(exchange *call) {
    static const char *const COLUMNS[] = {IDENTITY, "aps",     "aps_ci",    "npp", "survival",
                                          "knnpbi", "battles", "latest_at", NULL};
    int64_t bot_id = 0;
    return require_entrant(call, "bot", &bot_id) &&
           listing_answer_whole(call, report_pairings(standings_source(call), bot_id, &call->why),
                                COLUMNS);
}

bool handle_history(exchange *call) {
    static const char *const COLUMNS[] = {"time", IDENTITY, "aps", NULL};
    bot_mention bot = mention_in_text(exchange_parameter(call, "bot"));
    int64_t unused = 0;
    return require_entrant(call, "bot", &unused) &&
           listing_answer_whole(call, store_list_history(call->db, &call->ladder, bot, &call->why),
                                COLUMNS);
}

static bool add_name(exchange *call, json_t *side) {
    bot_list found;
    if (!store_get_bot(call->db, &call->who, json_integer_at(side, "bot_id"), &found, &call->why)) {
        return false;
    }
    json_object_update_new(
        side, json_pack("{ss ss}", "name", found.items[0].name, "version", found.items[0].version));
    bot_list_free(&found);
    return true;
}

bool handle_common_opponents(exchange *call) {
    static const char *const COLUMNS[] = {IDENTITY,     "aps",           "rival_aps",
                                          "difference", "survival",      "rival_survival",
                                          "battles",    "rival_battles", NULL};
    int64_t bot_ids[2] = {0};
    bool as_csv = false;
    if (!require_entrant(call, "bot", &bot_ids[0]) ||
        !require_entrant(call, "rival", &bot_ids[1]) || !listing_wants_csv(call, &as_csv)) {
        return false;
    }
    json_t *report = report_common(standings_source(call), bot_ids, &call->why);
    bool good =
        report != NULL && add_name(call, json_field(report, "bot")) &&
        add_name(call, json_field(report, "rival")) &&
        (as_csv ? listing_answer_whole(call, json_incref(json_field(report, "opponents")), COLUMNS)
                : exchange_answer_json(call, MHD_HTTP_OK, json_incref(report)));
    json_decref(report);
    return good;
}

static json_t *read_results(exchange *call, store_page page) {
    result_filter filter = {0};
    bool good = read_entrant(call, "bot", &filter.bot_id) &&
                read_entrant(call, "rival", &filter.rival_id) &&
                exchange_read_integer(call, "key", 1, INT64_MAX, &filter.key_id);
    return good ? store_list_results(call->db, &call->ladder, &filter, page, &call->why) : NULL;
}

bool handle_list_results(exchange *call) {
    static const char *const COLUMNS[] = {
        "id",         "bot_id",        "name",        "version",      "score", "firsts", "rival_id",
        "rival_name", "rival_version", "rival_score", "rival_firsts", "share", "void",   "match_id",
        "key_id",     "uploader",      "recorded_at", "client",       NULL};
    return listing_answer(call, read_results, COLUMNS);
}
