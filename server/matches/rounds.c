#include "matches/rounds.h"

#include <stdlib.h>

#include "base/memory.h"
#include "db/sql.h"
#include "http/lists.h"
#include "matches/matches.h"
#include "matches/rounds.sql.h"

enum { LOG_ANY = -1 };

typedef struct {
    int64_t round;  /* or LOG_ANY */
    uint64_t seats; /* a bit for each that is wanted */
} log_filter;

bool rounds_list(database *db, const match_summary *match, db_page page, round_list *rounds,
                 failure *why) {
    sql_rows *rows = SQL(db, why, SQL_LIST_ROUNDS, sql_int(match->id), sql_int(match->attempt),
                         sql_int(match->rounds_played), sql_int(page.after), sql_int(page.limit));
    *rounds = (round_list){0};
    if (rows == NULL) {
        return false;
    }
    rounds->items = memory_new((size_t)page.limit, sizeof *rounds->items);
    rounds->results = memory_new(sql_count(rows), sizeof *rounds->results);
    for (sql_row row = {rows, 0}; row.index < sql_count(rows); row.index++) {
        rounds->results[row.index] = results_read(row);
        if (row_int(row, "ordinal") == 0) {
            rounds->items[rounds->count++] = (round_record){
                row_int(row, "number"), row_int(row, "turns"), &rounds->results[row.index]};
        }
    }
    return sql_done(rows);
}

void round_list_free(round_list *rounds) {
    free(rounds->items);
    free(rounds->results);
    *rounds = (round_list){0};
}

bool replay_refuse_pruned(const match_summary *match, failure *why) {
    return FAIL(why, FAILURE_GONE, "the replay of match %lld has been pruned; its results remain",
                (long long)match->id);
}

bool round_read_recording(database *db, const match_summary *match, int64_t round, buffer *out,
                          failure *why) {
    sql_rows *rows = SQL(db, why, SQL_READ_RECORDING, sql_int(match->id), sql_int(match->attempt),
                         sql_int(match->rounds_played), sql_int(round));
    bool found = sql_count(rows) > 0;
    bytes chunk = found ? row_bytes((sql_row){rows, 0}, "recording") : bytes_of_text("");
    if (chunk.data == NULL) {
        sql_free(rows);
        return replay_refuse_pruned(match, why);
    }
    buffer_append(out, chunk.data, chunk.size);
    return sql_done(rows) && (found || FAIL(why, FAILURE_NOT_FOUND,
                                            "match %lld has no round %lld; it has played %d of %d",
                                            (long long)match->id, (long long)round,
                                            match->rounds_played, match->settings.rounds));
}

static bool answer_rounds(http_request *req, const match_summary *match) {
    db_page page;
    round_list rounds;
    if (!paging_read(req, PAGE_DEFAULT_LIMIT, &page) ||
        !rounds_list(req->db, match, page, &rounds, &req->why)) {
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
    respond_page(req, items, rounds.count, last_key);
    round_list_free(&rounds);
    return true;
}

static bool handle_list_rounds(http_request *req) {
    return match_with_requested(req, answer_rounds);
}

static bool answer_recording(http_request *req, const match_summary *match) {
    return round_read_recording(req->db, match, req->ids[1], &req->body, &req->why) &&
           respond_bytes(req, "application/octet-stream", bytes_of_text(""));
}

static bool handle_get_recording(http_request *req) {
    return match_with_requested(req, answer_recording);
}

/* It leaves in only the seats that the caller may read. If there are none, the refusal stands. */
static bool read_log_filter(http_request *req, const match_summary *match, log_filter *filter) {
    *filter = (log_filter){.round = LOG_ANY};
    int seat_count = 0;
    for (const match_entrant *bot = match->entrants; bot < match->entrants + match->entrant_count;
         bot++) {
        policy_facts facts = {.owner_id = bot->owner_id, .is_shared = bot->has_public_logs};
        uint64_t may_read = policy_check(&req->who, ACTION_READ_LOG, facts, &req->why);
        for (int member = 0; member < bot->seat_count; member++) {
            filter->seats |= may_read << seat_count++;
        }
    }
    int64_t seat = LOG_ANY;
    if (!request_read_integer(req, "round", 1, match->settings.rounds, &filter->round) ||
        !request_read_integer(req, "seat", 0, seat_count - 1, &seat)) {
        return false;
    }
    filter->seats &= seat == LOG_ANY ? UINT64_MAX : UINT64_C(1) << seat;
    return filter->seats != 0;
}

static bool answer_logs(http_request *req, const match_summary *match) {
    log_filter filter;
    db_page page;
    if (match->is_pruned) {
        return replay_refuse_pruned(match, &req->why);
    }
    return read_log_filter(req, match, &filter) && paging_read(req, PAGE_MAX_LIMIT, &page) &&
           respond_keyed_page(
               req, page,
               sql_take_list(SQL(req->db, &req->why, SQL_LIST_LOG, sql_int(match->id),
                                 sql_int(match->attempt), sql_int(match->rounds_played),
                                 sql_int(filter.round), sql_int((int64_t)filter.seats),
                                 sql_int(page.after), sql_int(page.limit))));
}

static bool handle_list_logs(http_request *req) {
    return match_with_requested(req, answer_logs);
}

// clang-format off
const route ROUND_ROUTES[] = {
    {"GET", API_PREFIX "/matches/#/rounds", handle_list_rounds, ACTION_READ,
     .parameters = {PAGE_PARAMETERS}},
    {"GET", API_PREFIX "/matches/#/logs",   handle_list_logs,   ACTION_READ,
     .parameters = {"round", "seat", PAGE_PARAMETERS}},
    {"GET", API_PREFIX "/matches/#/rounds/#/recording", handle_get_recording, .action = ACTION_READ},
    {0},
};
// clang-format on
