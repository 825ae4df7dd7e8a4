/* The routes that queue, list, read and cancel matches. */
#include "api/handlers.h"

#include "api/match_request.h"
#include "api/paging.h"
#include "api/waiting.h"
#include "base/text.h"

static bool answer_match(exchange *call, int status, int64_t id) {
    match_list found;
    bool answered = store_get_match(call->db, id, &found, &call->why) &&
                    exchange_answer_json(call, status, match_summary_json(&found.items[0]));
    match_list_free(&found);
    return answered;
}

bool handle_queue_match(exchange *call) {
    json_t *body = exchange_read_json(call);
    match_order order;
    int64_t id = 0;
    bool queued = body != NULL && match_request_read(call->db, body, &order, &call->why) &&
                  store_add_match(call->db, &order, &id, &call->why);
    json_decref(body);
    if (!queued) {
        return false;
    }
    call->location = text_format(API_PREFIX "/matches/%lld", (long long)id);
    return answer_match(call, MHD_HTTP_ACCEPTED, id);
}

static bool read_filter(exchange *call, match_filter *filter) {
    *filter = (match_filter){.state = exchange_parameter(call, "state"),
                             .rules = exchange_parameter(call, "rules")};
    const char *bot = exchange_parameter(call, "bot");
    int64_t bot_id = 0;
    if (bot != NULL && text_to_integer(bot, &bot_id) && bot_id > 0) {
        filter->bot_id = bot_id;
    } else {
        filter->bot_label = bot;
    }
    match_state state;
    rule_set rules;
    bool known = (filter->state == NULL || match_state_parse(filter->state, &state, &call->why)) &&
                 (filter->rules == NULL || rule_set_parse(filter->rules, &rules, &call->why));
    return known || REFUSE(call, MHD_HTTP_BAD_REQUEST, "%s", call->why.message);
}

bool handle_list_matches(exchange *call) {
    match_filter filter;
    store_page page;
    match_list matches;
    if (!read_filter(call, &filter) || !paging_read(call, PAGE_DEFAULT_LIMIT, &page) ||
        !store_list_matches(call->db, &filter, page, &matches, &call->why)) {
        return false;
    }
    json_t *items = json_array();
    int64_t last_key = 0;
    for (size_t i = 0; i < paging_shown(page, matches.count); i++) {
        json_array_append_new(items, match_summary_json(&matches.items[i]));
        last_key = matches.items[i].id;
    }
    paging_answer(call, items, matches.count, last_key);
    match_list_free(&matches);
    return true;
}

bool handle_get_match(exchange *call) {
    return waiting_for_match(call, call->ids[0]) && answer_match(call, MHD_HTTP_OK, call->ids[0]);
}

bool handle_cancel_match(exchange *call) {
    match_list found;
    if (!store_cancel_match(call->db, call->ids[0], &call->why) ||
        !store_get_match(call->db, call->ids[0], &found, &call->why)) {
        return false;
    }
    const match_summary *match = &found.items[0];
    bool cancelled = match->state == MATCH_CANCELLED
                         ? exchange_answer_json(call, MHD_HTTP_OK, match_summary_json(match))
                         : FAIL(&call->why, FAILURE_CONFLICT, "match %lld has already %s",
                                (long long)match->id, match_state_name(match->state));
    match_list_free(&found);
    return cancelled;
}
