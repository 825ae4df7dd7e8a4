/* The routes that queue, list, read and cancel matches. */
#include "api/handlers.h"

#include "api/access.h"
#include "api/listing.h"
#include "api/match_request.h"
#include "api/mentions.h"
#include "api/paging.h"
#include "api/waiting.h"
#include "base/text.h"
#include "store/attempts.h"

/* Other causes may name the operator's machines, paths and tables. */
static bool is_public_cause(const char *error) {
    return text_starts_with(error, "the remote bot ") || text_starts_with(error, "cannot host ") ||
           text_starts_with(error, "the match passed its time limit");
}

static json_t *describe(const exchange *call, const match_summary *match) {
    match_summary shown = *match;
    if (match->error != NULL && !call->who.is_admin && !is_public_cause(match->error)) {
        shown.error = "the server could not play it; an admin can see why";
    }
    return match_summary_json(&shown);
}

static bool answer_match(exchange *call, int status, int64_t id) {
    match_list found;
    bool answered = store_get_match(call->db, id, &found, &call->why) &&
                    exchange_answer_json(call, status, describe(call, &found.items[0]));
    match_list_free(&found);
    return answered;
}

bool find_match(exchange *call) {
    return store_check_match_shown(call->db, &call->who, call->ids[0], &call->why);
}

bool handle_queue_match(exchange *call) {
    int64_t id = 0;
    if (!store_check_match_quota(call->db, &call->who, call->settings->usual_quota, 1,
                                 &call->why) ||
        !match_request_queue(call->db, &call->who, call->json, &id, &call->why)) {
        return false;
    }
    call->location = text_format(API_PREFIX "/matches/%lld", (long long)id);
    return answer_match(call, MHD_HTTP_ACCEPTED, id);
}

static bool read_source(exchange *call, match_filter *filter) {
    const char *ladder = exchange_parameter(call, "ladder");
    const char *slug = exchange_parameter(call, "tournament");
    tournament_record tournament = {0};
    bool found =
        (ladder == NULL || store_get_ladder(call->db, ladder, 0, &call->ladder, &call->why)) &&
        (slug == NULL || store_get_tournament(call->db, slug, &tournament, &call->why)) &&
        exchange_read_integer(call, "batch", 1, INT64_MAX, &filter->batch_id);
    filter->ladder_id = call->ladder.root_id;
    filter->tournament_id = tournament.id;
    return found;
}

static bool read_filter(exchange *call, match_filter *filter) {
    *filter = (match_filter){.reader = call->who,
                             .state = exchange_parameter(call, "state"),
                             .rules = exchange_parameter(call, "rules"),
                             .owner = exchange_parameter(call, "owner"),
                             .bot = mention_in_text(exchange_parameter(call, "bot"))};
    match_state state;
    rule_set rules;
    bool known = (filter->state == NULL || match_state_parse(filter->state, &state, &call->why)) &&
                 (filter->rules == NULL || rule_set_parse(filter->rules, &rules, &call->why));
    return known ? read_source(call, filter)
                 : REFUSE(call, MHD_HTTP_BAD_REQUEST, "%s", call->why.message);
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
        json_array_append_new(items, describe(call, &matches.items[i]));
        last_key = matches.items[i].id;
    }
    paging_answer(call, items, matches.count, last_key);
    match_list_free(&matches);
    return true;
}

bool handle_get_match(exchange *call) {
    return waiting_for_match(call, call->ids[0]) && answer_match(call, MHD_HTTP_OK, call->ids[0]);
}

static json_t *read_attempts(exchange *call, store_page page) {
    return store_describe_attempts(call->db, call->ids[0], page, &call->why);
}

bool handle_list_attempts(exchange *call) {
    return listing_answer(call, read_attempts, NULL);
}

bool find_own_match(exchange *call) {
    match_list found = {0};
    bool is_own = find_match(call) && store_get_match(call->db, call->ids[0], &found, &call->why) &&
                  (caller_may_touch(&call->who, found.items[0].source.owner_id) ||
                   access_refuse(call, "that is not your match"));
    match_list_free(&found);
    return is_own;
}

bool handle_cancel_match(exchange *call) {
    match_list found;
    if (!store_cancel_matches(call->db, &(match_selection){.id = call->ids[0]}, &call->why) ||
        !store_get_match(call->db, call->ids[0], &found, &call->why)) {
        return false;
    }
    const match_summary *match = &found.items[0];
    bool cancelled = match->state == MATCH_CANCELLED
                         ? exchange_answer_json(call, MHD_HTTP_OK, describe(call, match))
                         : FAIL(&call->why, FAILURE_CONFLICT, "match %lld has already %s",
                                (long long)match->id, match_state_name(match->state));
    match_list_free(&found);
    return cancelled;
}
