/* The routes under /ladders/{slug}/entries. */
#include "api/handlers.h"

#include "api/access.h"
#include "api/listing.h"
#include "api/mentions.h"
#include "base/text.h"
#include "store/ladder_entries.h"

static json_t *describe_entry(exchange *call, int64_t bot_id) {
    entry_filter filter = {.bot_id = bot_id};
    return listing_first(call,
                         store_list_entries(call->db, &call->ladder, &filter,
                                            (store_page){.limit = bot_id > 0}, &call->why),
                         "entry");
}

bool entries_read_request(exchange *call, entry_request *request) {
    *request = (entry_request){.who = call->who};
    bool good =
        json_read_bool(call->json, "force", &request->force, &call->why) &&
        json_read_bool(call->json, "publish", &request->publish, &call->why) &&
        mention_find(call->db, &call->who, json_field(call->json, "bot"), &call->bot, &call->why);
    request->bot = call->bot.items;
    return good;
}

bool handle_enter_ladder(exchange *call) {
    static const char *const FIELDS[] = {ENTRY_FIELDS, "replace", NULL};
    bool replace = true;
    entry_request request;
    if (!json_check_fields(call->json, FIELDS, &call->why) ||
        !json_read_bool(call->json, "replace", &replace, &call->why) ||
        !entries_read_request(call, &request)) {
        return false;
    }
    request.keep_others = !replace;
    if (!entering_ladder(call->db, &call->ladder, &request, &call->why)) {
        return false;
    }
    int64_t bot_id = call->bot.items[0].id;
    json_t *entry = describe_entry(call, bot_id);
    if (json_is_true(json_field(entry, "shares_file"))) {
        json_object_set_new(
            entry, "notice",
            json_string("Volunteers fight this ladder's battles too, so whoever holds "
                        "one of its keys can download this jar while it is entered."));
    }
    call->location =
        text_format(API_PREFIX "/ladders/%s/entries/%lld", call->ladder.slug, (long long)bot_id);
    return exchange_answer_json(call, MHD_HTTP_CREATED, entry);
}

static json_t *read_entries(exchange *call, store_page page) {
    entry_filter filter = {.state = exchange_parameter(call, "state"),
                           .owner = exchange_parameter(call, "owner")};
    bool is_known = filter.state == NULL || text_equal(filter.state, "active") ||
                    text_equal(filter.state, "retired") ||
                    REFUSE(call, MHD_HTTP_BAD_REQUEST,
                           "state must be active or retired, not \"%.80s\"", filter.state);
    return is_known ? store_list_entries(call->db, &call->ladder, &filter, page, &call->why) : NULL;
}

bool handle_list_entries(exchange *call) {
    static const char *const COLUMNS[] = {"bot_id", "name",       "version",    "owner",
                                          "state",  "entered_at", "retired_at", NULL};
    return listing_answer(call, read_entries, COLUMNS);
}

bool handle_get_entry(exchange *call) {
    json_t *entry = describe_entry(call, call->ids[0]);
    json_t *measures =
        entry == NULL ? NULL : report_standing(standings_source(call), call->ids[0], &call->why);
    if (measures == NULL) {
        json_decref(entry);
        return false;
    }
    json_object_set_new(entry, "standing", measures);
    return exchange_answer_json(call, MHD_HTTP_OK, entry);
}

bool handle_retire_entry(exchange *call) {
    int64_t bot_id = 0;
    return find_own_bot(call) &&
           store_find_entry(call->db, &call->ladder, (bot_mention){.id = call->ids[0]}, &bot_id,
                            &call->why) &&
           store_revise_ladder(call->db, &call->ladder, &call->why) &&
           store_retire(call->db, &call->ladder, bot_id, false, &call->why) &&
           exchange_answer_nothing(call);
}
