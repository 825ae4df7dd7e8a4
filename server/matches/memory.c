#include "matches/memory.h"

#include "base/log.h"
#include "base/text.h"
#include "bots/bots.h"
#include "db/sql.h"
#include "http/lists.h"
#include "matches/memory.sql.h"
#include "policy/visibility.h"

/* One that is damaged counts as empty, or its bot could never play there again. */
static file_set unpack(bytes zip, const bot_package *bot) {
    file_set data = {0};
    failure why;
    if (zip.size > 0 &&
        !(jar_unpack(zip, &(jar_tally){0}, &data, &why) && saved_data_check(&data, bot, &why))) {
        log_warning("the saved data of %s is passed over: %s", bot->name, why.message);
        file_set_free(&data);
    }
    return data;
}

bool memory_take_rows(sql_rows *rows, match_plan *plan) {
    for (sql_row row = {rows, 0}; row.index < sql_count(rows); row.index++) {
        int entrant = row_int(row, "ordinal");
        plan->saved_data[entrant] = unpack(row_bytes(row, "content"), plan->entrants[entrant]);
    }
    return sql_done(rows);
}

bool memory_load(database *db, int64_t match_id, match_plan *plan, failure *why) {
    return memory_take_rows(SQL(db, why, SQL_READ_MEMORIES, sql_int(match_id)), plan);
}

/*
 * On a ladder a bot may be in several matches at once, so each stores only the files that it
 * changed. Robots mostly keep a file for each opponent, and then nothing is lost.
 */
static bool store(database *transaction, sql_row memory, const memory_change *change,
                  failure *why) {
    file_set stored = unpack(row_bytes(memory, "content"), change->bot);
    file_set merged = saved_data_merge(&stored, change->before, &change->after);
    const file_set *kept = saved_data_check(&merged, change->bot, why) ? &merged : &change->after;
    buffer zip = {0};
    bool good = (kept->count == 0 || zip_pack_compressed(kept, &zip, why)) &&
                sql_done(SQL(transaction, why, SQL_STORE_MEMORY, sql_int(row_int64(memory, "id")),
                             sql_bytes(zip.size == 0 ? bytes_of_text("") : buffer_bytes(&zip))));
    buffer_free(&zip);
    file_set_free(&merged);
    file_set_free(&stored);
    return good;
}

bool memory_save(database *transaction, const finished_match *finished, failure *why) {
    bool good = true;
    for (size_t i = 0; good && i < finished->change_count; i++) {
        const memory_change *change = &finished->changes[i];
        sql_rows *rows = SQL(transaction, why, SQL_LOCK_MEMORY, sql_int(finished->claim.match_id),
                             sql_int(change->entrant));
        good = sql_count(rows) == 0 || store(transaction, (sql_row){rows, 0}, change, why);
        good = sql_done(rows) && good;
    }
    return good;
}

/* A robot could save anything that it knows, so publishing its file or its log does not show it. */
static bool authorize(http_request *req) {
    bot_record bot;
    return bot_get(req->db, &req->who, (bot_ref){.id = req->ids[0]}, &bot, &req->why) &&
           request_authorize(req, (policy_facts){.owner_id = bot.owner_id});
}

static json_t *list_memories(http_request *req, int64_t id, db_page page) {
    return sql_take_list(SQL(req->db, &req->why, SQL_LIST_MEMORIES, sql_reader(&req->who),
                             sql_int(req->ids[0]), sql_id(id), sql_int(page.after),
                             sql_int(page.limit)));
}

static json_t *read_memories(http_request *req, db_page page) {
    return list_memories(req, 0, page);
}

static bool handle_list_memories(http_request *req) {
    return authorize(req) && respond_list(req, read_memories, NULL);
}

static bool check_requested(http_request *req) {
    db_page page = {.limit = req->ids[1] > 0};
    json_t *found =
        authorize(req) ? list_first(req, list_memories(req, req->ids[1], page), "memory") : NULL;
    bool is_there = found != NULL;
    json_decref(found);
    return is_there;
}

static bool handle_download_memory(http_request *req) {
    if (!check_requested(req) ||
        !sql_take_bytes(SQL(req->db, &req->why, SQL_READ_MEMORY, sql_int(req->ids[1])), "content",
                        &req->body)) {
        return false;
    }
    req->disposition =
        text_format("attachment; filename=\"memory-%lld.zip\"", (long long)req->ids[1]);
    return respond_bytes(req, "application/zip", bytes_of_text(""));
}

static bool handle_clear_memory(http_request *req) {
    return check_requested(req) &&
           sql_done(SQL(req->db, &req->why, SQL_CLEAR_MEMORY, sql_int(req->ids[1]))) &&
           respond_nothing(req);
}

// clang-format off
const route MEMORY_ROUTES[] = {
    {"GET",    API_PREFIX "/bots/#/memories",   handle_list_memories,   ACTION_USE_MEMORY,
     .parameters = {PAGE_PARAMETERS}},
    {"GET",    API_PREFIX "/bots/#/memories/#", handle_download_memory, .action = ACTION_USE_MEMORY},
    {"DELETE", API_PREFIX "/bots/#/memories/#", handle_clear_memory,    .action = ACTION_USE_MEMORY},
    {0},
};
// clang-format on
