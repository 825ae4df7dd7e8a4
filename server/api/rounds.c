/* The routes that list a match's rounds and its console logs. */
#include "api/handlers.h"

#include "api/access.h"
#include "api/paging.h"
#include "store/matches.h"
#include "store/rounds.h"

static bool for_match(exchange *call, bool (*answer)(exchange *, const match_summary *)) {
    match_list found;
    bool answered = store_get_match(call->db, call->ids[0], &found, &call->why) &&
                    answer(call, &found.items[0]);
    match_list_free(&found);
    return answered;
}

static bool answer_rounds(exchange *call, const match_summary *match) {
    store_page page;
    round_list rounds;
    if (!paging_read(call, PAGE_DEFAULT_LIMIT, &page) ||
        !store_list_rounds(call->db, match, page, &rounds, &call->why)) {
        return false;
    }
    json_t *items = json_array();
    int64_t last_key = 0;
    for (size_t i = 0; i < paging_shown(page, rounds.count); i++) {
        const round_record *round = &rounds.items[i];
        json_array_append_new(items,
                              json_pack("{si si so}", "round", round->round, "turns", round->turns,
                                        "results", match_results_json(match, round->results)));
        last_key = round->round;
    }
    paging_answer(call, items, rounds.count, last_key);
    round_list_free(&rounds);
    return true;
}

bool handle_list_rounds(exchange *call) {
    return for_match(call, answer_rounds);
}

static json_t *log_json(const log_record *record) {
    const log_entry *entry = &record->entry;
    return json_pack("{si si si ss ss%}", "round", record->round, "turn", entry->turn, "seat",
                     entry->seat, "source", entry->from_server ? "server" : "bot", "text",
                     entry->text.data, entry->text.size);
}

/* A seat's console is its owner's to read, unless they have published it. */
static bool read_log_filter(exchange *call, const match_summary *match, log_filter *filter) {
    *filter = (log_filter){.round = LOG_ANY};
    int seat_count = 0;
    for (const match_entrant *bot = match->entrants; bot < match->entrants + match->entrant_count;
         bot++) {
        uint64_t may_read = bot->has_public_logs || caller_may_touch(&call->who, bot->owner_id);
        for (int member = 0; member < bot->seat_count; member++) {
            filter->seats |= may_read << seat_count++;
        }
    }
    int64_t seat = LOG_ANY;
    if (!exchange_read_integer(call, "round", 1, match->settings.rounds, &filter->round) ||
        !exchange_read_integer(call, "seat", 0, seat_count - 1, &seat)) {
        return false;
    }
    filter->seats &= seat == LOG_ANY ? UINT64_MAX : UINT64_C(1) << seat;
    return filter->seats != 0 ||
           access_refuse(call, "a bot's log is its owner's, unless published");
}

static bool answer_logs(exchange *call, const match_summary *match) {
    log_filter filter;
    store_page page;
    log_list log;
    if (match->is_pruned) {
        return store_refuse_pruned(match, &call->why);
    }
    if (!read_log_filter(call, match, &filter) || !paging_read(call, PAGE_MAX_LIMIT, &page) ||
        !store_list_log(call->db, match, filter, page, &log, &call->why)) {
        return false;
    }
    json_t *items = json_array();
    int64_t last_key = 0;
    for (size_t i = 0; i < paging_shown(page, log.count); i++) {
        json_array_append_new(items, log_json(&log.items[i]));
        last_key = log.items[i].key;
    }
    paging_answer(call, items, log.count, last_key);
    log_list_free(&log);
    return true;
}

bool handle_list_logs(exchange *call) {
    return for_match(call, answer_logs);
}
