#include "store/bots.h"

#include <stdlib.h>
#include <string.h>

#include "store/sql.h"

static trial_record read_trial(sql_row row) {
    return (trial_record){
        .match_id = row_int64(row, "match_id"),
        .state = row_text(row, "state"),
        .finished = row_bool(row, "finished"),
        .turns = row_int64(row, "turns"),
        .findings = {.outcome = row_text(row, "outcome"),
                     .skipped_turns = row_int(row, "skipped_turns"),
                     .stack_trace = row_text(row, "stack_trace"),
                     .notes = row_text(row, "notes")},
    };
}

static bot_record read_bot(sql_row row) {
    return (bot_record){
        .id = row_int64(row, "id"),
        .name = row_text(row, "name"),
        .version = row_text(row, "version"),
        .origin = bot_origin_named(row_text(row, "kind")),
        .online = row_bool(row, "online"),
        .team = row_bool(row, "team"),
        .members = row_json(row, "members"),
        .author = row_text(row, "author"),
        .description = row_text(row, "description"),
        .webpage = row_text(row, "webpage"),
        .code_size = row_int(row, "code_size"),
        .sha256 = row_text(row, "hex_sha256"),
        .size = row_int(row, "size"),
        .created_at_ms = row_time_ms(row, "created_at"),
        .owner_id = row_int64(row, "owner_id"),
        .owner = row_text(row, "owner"),
        .owner_is_admin = row_bool(row, "owner_is_admin"),
        .privacy = {row_bool(row, "private"), row_bool(row, "public_file"),
                    row_bool(row, "public_logs")},
        .trial = read_trial(row),
    };
}

bool store_list_bots(store *db, const bot_filter *filter, store_page page, bot_list *bots,
                     failure *why) {
    sql_rows *rows =
        SQL(db, why,
            "SELECT bot.*, encode(sha256, 'hex') AS hex_sha256, octet_length(content) AS size,"
            "       online_until > now() AS online, bot_name.owner_id, account.name AS owner,"
            "       role = 'admin' AS owner_is_admin, trial.*, state, state = 'finished' AS "
            "finished, turns"
            "  FROM bot JOIN bot_name USING (name_key) JOIN account ON account.id = owner_id"
            "  LEFT JOIN upload USING (sha256)"
            "  LEFT JOIN trial ON bot_id = bot.id LEFT JOIN match ON match.id = match_id"
            " WHERE ($1 IS NULL OR bot.id = $1)"
            "   AND ($2 IS NULL OR bot.name = $2)"
            "   AND ($3 IS NULL OR version = $3)"
            "   AND ($4 IS NULL OR bot.name = $4 AND kind <> 'named' OR bot.name || ' ' || version "
            "= $4)"
            "   AND ($5 IS NULL OR strpos(folded_name(name_key), $5) > 0)"
            "   AND ($6 IS NULL OR account.name = $6)"
            "   AND (private AND bot_name.owner_id <> $7) IS NOT TRUE"
            "   AND ($8 IS NULL OR bot.id < $8)"
            " ORDER BY bot.id DESC LIMIT $9",
            sql_id(filter->mention.id), sql_text(filter->name), sql_text(filter->version),
            sql_text(filter->mention.label), sql_folded(filter->search), sql_text(filter->owner),
            sql_stranger_to(&filter->reader), sql_id(page.after), sql_int(page.limit));
    *bots = (bot_list){.rows = rows, .count = sql_count(rows)};
    if (rows == NULL) {
        return false;
    }
    bots->items = memory_new(bots->count, sizeof *bots->items);
    for (size_t i = 0; i < bots->count; i++) {
        bots->items[i] = read_bot((sql_row){rows, i});
    }
    return true;
}

void bot_list_free(bot_list *bots) {
    for (size_t i = 0; i < bots->count; i++) {
        json_decref(bots->items[i].members);
    }
    free(bots->items);
    sql_free(bots->rows);
    *bots = (bot_list){0};
}

static bool no_such_bot(int64_t id, failure *why) {
    return FAIL(why, FAILURE_NOT_FOUND, "there is no bot %lld", (long long)id);
}

bool store_get_bot(store *db, const caller *reader, int64_t id, bot_list *bot, failure *why) {
    bot_filter filter = {.reader = *reader, .mention.id = id};
    if (!store_list_bots(db, &filter, (store_page){.limit = 1}, bot, why)) {
        return false;
    }
    if (bot->count == 0 || bot->items[0].id != id) {
        bot_list_free(bot);
        return no_such_bot(id, why);
    }
    return true;
}

static bool no_upload(int64_t bot_id, failure *why) {
    return FAIL(why, FAILURE_NOT_FOUND, "bot %lld has no upload", (long long)bot_id);
}

bool store_read_upload_hash(store *db, int64_t bot_id, uint8_t sha256[32], failure *why) {
    sql_rows *rows = SQL(db, why, "SELECT sha256 FROM bot WHERE id = $1 AND length(sha256) = 32",
                         sql_int(bot_id));
    bool found = sql_count(rows) > 0;
    if (found) {
        bytes hash = row_bytes((sql_row){rows, 0}, "sha256");
        memcpy(sha256, hash.data, hash.size);
    }
    return sql_done(rows) && (found || no_upload(bot_id, why));
}

bool store_read_upload(store *db, int64_t bot_id, buffer *out, failure *why) {
    sql_rows *rows =
        SQL(db, why, "SELECT content FROM bot JOIN upload USING (sha256) WHERE id = $1",
            sql_int(bot_id));
    bool found = sql_count(rows) > 0;
    if (found) {
        bytes content = row_bytes((sql_row){rows, 0}, "content");
        buffer_append(out, content.data, content.size);
    }
    return sql_done(rows) && (found || no_upload(bot_id, why));
}
