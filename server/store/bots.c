#include "store/bots.h"

#include <sodium.h>
#include <stdlib.h>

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
        .trial = read_trial(row),
    };
}

bool store_list_bots(store *db, const bot_filter *filter, store_page page, bot_list *bots,
                     failure *why) {
    sql_rows *rows = SQL(
        db, why,
        "SELECT bot.*, encode(sha256, 'hex') AS hex_sha256, octet_length(content) AS size,"
        "       online_until > now() AS online, trial.*, state, state = 'finished' AS finished, "
        "turns"
        "  FROM bot LEFT JOIN upload USING (sha256)"
        "  LEFT JOIN trial ON bot_id = bot.id LEFT JOIN match ON match.id = match_id"
        " WHERE ($1 IS NULL OR bot.id = $1)"
        "   AND ($2 IS NULL OR name = $2)"
        "   AND ($3 IS NULL OR version = $3)"
        "   AND ($4 IS NULL OR name = $4 OR name || ' ' || version = $4)"
        "   AND ($5 IS NULL OR strpos(lower(name), lower($5)) > 0)"
        "   AND ($6 IS NULL OR bot.id < $6)"
        " ORDER BY bot.id DESC LIMIT $7",
        sql_id(filter->id), sql_text(filter->name), sql_text(filter->version),
        sql_text(filter->label), sql_text(filter->search), sql_id(page.after), sql_int(page.limit));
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

bool store_get_bot(store *db, int64_t id, bot_list *bot, failure *why) {
    if (!store_list_bots(db, &(bot_filter){.id = id}, (store_page){.limit = 1}, bot, why)) {
        return false;
    }
    if (bot->count == 0 || bot->items[0].id != id) {
        bot_list_free(bot);
        return no_such_bot(id, why);
    }
    return true;
}

static json_t *members_json(const bot_package *package) {
    json_t *members = json_array();
    for (int i = 0; i < package->member_count; i++) {
        const package_member *member = &package->members[i];
        json_array_append_new(
            members, json_pack("{ss ss sb sb sb}", "name", member->class_name, "version",
                               member->version, "advanced", member->traits.advanced, "droid",
                               member->traits.droid, "sentry", member->traits.sentry));
    }
    return members;
}

/* Leaves *id at 0 if the name and version are free. */
static bool find_twin(store *db, const bot_package *package, bytes sha256, int64_t *id,
                      failure *why) {
    sql_rows *rows =
        SQL(db, why, "SELECT id, sha256 = $3 AS same FROM bot WHERE name = $1 AND version = $2",
            sql_text(package->name), sql_text(package->version), sql_bytes(sha256));
    bool differs = sql_count(rows) > 0 && !row_bool((sql_row){rows, 0}, "same");
    return sql_take_int(rows, "id", id) &&
           (!differs || FAIL(why, FAILURE_CONFLICT,
                             "%s already has a version \"%s\" (bot %lld) with other content; "
                             "package it under a new version",
                             package->name, package->version, (long long)*id));
}

/* Leaves *id at 0 if another upload took the name and version first. */
static bool insert_bot(store *db, const bot_package *package, bytes jar, bytes sha256, int64_t *id,
                       failure *why) {
    char *members = sql_json_text(members_json(package));
    sql_rows *rows =
        SQL(db, why,
            "WITH added AS ("
            "  INSERT INTO bot (name, version, kind, team, members, author, description, webpage,"
            "                   code_size, sha256)"
            "  VALUES ($1, $2, $11, $3, $4::jsonb, $5, $6, $7,"
            "          CASE $11 WHEN 'classic' THEN $8 END, $9)"
            "  ON CONFLICT ON CONSTRAINT bot_name_and_version_unique DO NOTHING RETURNING id"
            "), kept AS ("
            "  INSERT INTO upload (sha256, content) SELECT $9, $10 FROM added"
            "  ON CONFLICT DO NOTHING"
            ") SELECT id FROM added",
            sql_text(package->name), sql_text(package->version),
            sql_bool(package->kind == PACKAGE_TEAM), sql_text(members), sql_text(package->author),
            sql_text(package->description), sql_text(package->webpage), sql_int(package->code_size),
            sql_bytes(sha256), sql_bytes(jar), sql_text(bot_origin_name(package->origin)));
    free(members);
    return sql_take_int(rows, "id", id);
}

bool store_add_bot(store *db, const bot_package *package, bytes jar, added_bot *added,
                   failure *why) {
    uint8_t digest[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(digest, jar.data, jar.size);
    bytes sha256 = {digest, sizeof digest};

    *added = (added_bot){0};
    while (added->id == 0) {
        if (!find_twin(db, package, sha256, &added->id, why)) {
            return false;
        }
        added->is_new = added->id == 0;
        if (added->is_new && !insert_bot(db, package, jar, sha256, &added->id, why)) {
            return false;
        }
    }
    return true;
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
    return sql_done(rows) &&
           (found || FAIL(why, FAILURE_NOT_FOUND, "bot %lld has no upload", (long long)bot_id));
}
