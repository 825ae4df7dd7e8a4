#include "bots/bots.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "bots/bots.sql.h"
#include "db/sql.h"
#include "events/waiting.h"
#include "http/lists.h"
#include "policy/visibility.h"

bot_ref bot_ref_parse(const char *text) {
    int64_t id = 0;
    bool is_id = text != NULL && text_to_integer(text, &id) && id > 0;
    return is_id ? (bot_ref){.id = id} : (bot_ref){.label = text};
}

bool bot_check_playable(const bot_record *bot, failure *why) {
    return bot->origin != ORIGIN_NAMED ||
           FAIL(why, FAILURE_INVALID, "%s %s is only a name here; its jar was never uploaded",
                bot->name, bot->version);
}

static void read_bot(sql_row row, bot_record *bot) {
    *bot = (bot_record){
        .id = row_int64(row, "id"),
        .origin = bot_origin_named(row_text(row, "kind")),
        .team = row_bool(row, "team"),
        .member_count = row_int(row, "member_count"),
        .code_size = row_int(row, "code_size"),
        .owner_id = row_int64(row, "owner_id"),
        .owner_is_admin = row_bool(row, "owner_is_admin"),
        .privacy = {row_bool(row, "private"), row_bool(row, "public_file"),
                    row_bool(row, "public_logs")},
        .trial = {.match_id = row_int64(row, "trial_id"),
                  .is_pending = row_bool(row, "trial_is_pending")},
    };
    snprintf(bot->name, sizeof bot->name, "%s", row_text(row, "name"));
    snprintf(bot->version, sizeof bot->version, "%s", row_text(row, "version"));
    snprintf(bot->trial.failure, sizeof bot->trial.failure, "%s", row_text(row, "trial_failure"));
}

static bool no_such_bot(bot_ref ref, failure *why) {
    return ref.label == NULL
               ? FAIL(why, FAILURE_NOT_FOUND, "there is no bot %lld", (long long)ref.id)
               : FAIL(why, FAILURE_NOT_FOUND, "there is no bot \"%.200s\"; upload it first",
                      ref.label);
}

bool bot_get(database *db, const caller *reader, bot_ref ref, bot_record *bot, failure *why) {
    sql_rows *rows =
        SQL(db, why, SQL_GET_BOT, sql_reader(reader), sql_id(ref.id), sql_text(ref.label));
    bool found = sql_count(rows) > 0;
    if (found) {
        read_bot((sql_row){rows, 0}, bot);
    }
    return sql_done(rows) && (found || no_such_bot(ref, why));
}

bool bot_lock(database *transaction, const caller *reader, int64_t id, bot_record *bot,
              failure *why) {
    return sql_done(SQL(transaction, why, SQL_LOCK_NAME, sql_int(id))) &&
           bot_get(transaction, reader, (bot_ref){.id = id}, bot, why);
}

/* Suggests a bot whose name holds the first word, which catches most slips of case or version. */
static void suggest_similar(database *db, const caller *reader, const char *label, failure *why) {
    char *word = text_format("%.*s", (int)strcspn(label, " "), label);
    failure ignored;
    sql_rows *rows = word[0] == '\0' ? NULL
                                     : SQL(db, &ignored, SQL_FIND_SIMILAR_BOT, sql_reader(reader),
                                           sql_folded(word));
    if (sql_count(rows) > 0) {
        char *other = text_label(row_text((sql_row){rows, 0}, "name"),
                                 row_text((sql_row){rows, 0}, "version"));
        failure_set(why, FAILURE_INVALID, "there is no bot \"%.200s\"; did you mean \"%s\"?", label,
                    other);
        free(other);
    }
    sql_free(rows);
    free(word);
}

bool bot_resolve(database *db, const caller *reader, const json_t *field, bot_record *bot,
                 failure *why) {
    bot_ref ref = {json_integer_value(field), json_string_value(field)};
    if (field == NULL) {
        return FAIL(why, FAILURE_INVALID, "the bot is missing; name it by its id or its name");
    }
    if (ref.id <= 0 && ref.label == NULL) {
        json_refuse("a bot", "an id, a name, or \"name version\"", field, why);
        return false;
    }
    bool found = bot_get(db, reader, ref, bot, why);
    if (!found && failure_blame_input(why) && ref.label != NULL) {
        suggest_similar(db, reader, ref.label, why);
    }
    return found;
}

bool bots_hold(database *transaction, const caller *reader, json_t *ids, failure *why) {
    int64_t lost_id = 0;
    bool good = sql_done(SQL(transaction, why, SQL_HOLD_BOTS, sql_json(json_incref(ids)))) &&
                sql_take_int(SQL(transaction, why, SQL_FIND_LOST_BOT, sql_reader(reader),
                                 sql_json(json_incref(ids))),
                             "id", &lost_id);
    json_decref(ids);
    return good &&
           (lost_id == 0 || FAIL(why, FAILURE_INVALID, "there is no bot %lld", (long long)lost_id));
}

/* Adds what SQL cannot say, and takes out the parts of the trial that quote a log. */
static void finish_presenting(const caller *reader, json_t *bot) {
    const json_t *size = json_field(bot, "code_size");
    json_object_set_new(
        bot, "weight_class",
        json_pack("s?", size == NULL ? NULL : package_weight_class((int)json_integer_value(size))));
    policy_facts facts = {.owner_id = json_integer_at(bot, "owner_id"),
                          .is_shared = json_is_true(json_field(bot, "public_logs"))};
    if (!policy_allows(reader, ACTION_READ_LOG, facts)) {
        json_object_del(json_field(bot, "trial"), "stack_trace");
        json_object_del(json_field(bot, "trial"), "notes");
    }
    json_object_del(bot, "owner_id");
}

/* Members that are zero do not filter. */
typedef struct {
    const char *name, *version, *owner, *search;
    int64_t id;
} bot_filter;

static json_t *list_bots(http_request *req, bot_filter filter, db_page page) {
    json_t *bots = sql_take_list(
        SQL(req->db, &req->why, SQL_LIST_BOTS, sql_reader(&req->who), sql_id(filter.id),
            sql_text(filter.name), sql_text(filter.version), sql_text(filter.owner),
            sql_folded(filter.search), sql_id(page.after), sql_int(page.limit)));
    for (size_t i = 0; i < json_array_size(bots); i++) {
        finish_presenting(&req->who, json_array_get(bots, i));
    }
    return bots;
}

json_t *bot_present(http_request *req, int64_t id) {
    return list_first(req, list_bots(req, (bot_filter){.id = id}, ONE_ITEM), "bot");
}

static json_t *read_bots(http_request *req, db_page page) {
    bot_filter filter = {.name = request_parameter(req, "name"),
                         .version = request_parameter(req, "version"),
                         .owner = request_parameter(req, "owner"),
                         .search = request_parameter(req, "search")};
    return list_bots(req, filter, page);
}

static bool handle_list_bots(http_request *req) {
    return respond_list(req, read_bots, NULL);
}

static bool handle_get_bot(http_request *req) {
    bot_record bot;
    return bot_get(req->db, &req->who, (bot_ref){.id = req->ids[0]}, &bot, &req->why) &&
           request_wait_for_match(req, bot.trial.match_id) &&
           respond_json(req, MHD_HTTP_OK, bot_present(req, bot.id));
}

static bool no_upload(int64_t bot_id, failure *why) {
    return FAIL(why, FAILURE_NOT_FOUND, "bot %lld has no upload", (long long)bot_id);
}

bool bot_read_upload_hash(database *db, int64_t bot_id, uint8_t sha256[32], failure *why) {
    sql_rows *rows = SQL(db, why, SQL_READ_UPLOAD_HASH, sql_int(bot_id));
    bool found = sql_count(rows) > 0;
    if (found) {
        bytes hash = row_bytes((sql_row){rows, 0}, "sha256");
        memcpy(sha256, hash.data, hash.size);
    }
    return sql_done(rows) && (found || no_upload(bot_id, why));
}

bool bot_read_upload(database *db, int64_t bot_id, buffer *out, failure *why) {
    sql_rows *rows = SQL(db, why, SQL_READ_UPLOAD, sql_int(bot_id));
    bool found = sql_count(rows) > 0;
    if (found) {
        bytes content = row_bytes((sql_row){rows, 0}, "content");
        buffer_append(out, content.data, content.size);
    }
    return sql_done(rows) && (found || no_upload(bot_id, why));
}

/* Robocode's own convention, NAME_VERSION.jar, in characters that are safe in any file name. */
static char *disposition_of(const bot_record *bot) {
    char *stem = text_format("%s%s%s", bot->name, bot->version[0] == '\0' ? "" : "_", bot->version);
    for (char *c = stem; *c != '\0'; c++) {
        if (!isalnum((unsigned char)*c) && strchr(".-+", *c) == NULL) {
            *c = '_';
        }
    }
    char *disposition = text_format("attachment; filename=\"%s.%s\"", stem,
                                    bot->origin == ORIGIN_CLASSIC ? "jar" : "zip");
    free(stem);
    return disposition;
}

bool bot_respond_with_file(http_request *req, const bot_record *bot) {
    req->status = MHD_HTTP_OK;
    req->content_type =
        bot->origin == ORIGIN_CLASSIC ? "application/java-archive" : "application/zip";
    req->disposition = disposition_of(bot);
    return bot_read_upload(req->db, bot->id, &req->body, &req->why);
}

static bool handle_download_bot(http_request *req) {
    bot_record bot;
    return bot_get(req->db, &req->who, (bot_ref){.id = req->ids[0]}, &bot, &req->why) &&
           request_authorize(req, (policy_facts){.owner_id = bot.owner_id,
                                                 .is_shared = bot.privacy.public_file}) &&
           bot_respond_with_file(req, &bot);
}

bool bot_lock_and_authorize(http_request *req, bot_record *bot) {
    return bot_lock(req->db, &req->who, req->ids[0], bot, &req->why) &&
           request_authorize(req, (policy_facts){.owner_id = bot->owner_id});
}

/* The lock waits for those who are queueing matches with the bot, and keeps out any more. */
static bool is_used(database *transaction, const bot_record *bot, bool only_in_public, bool *used,
                    failure *why) {
    return sql_done(SQL(transaction, why, SQL_LOCK_AGAINST_USE, sql_int(bot->id))) &&
           sql_take_any(SQL(transaction, why, SQL_FIND_USE, sql_int(bot->id),
                            sql_int(bot->owner_id), sql_bool(only_in_public)),
                        used);
}

static bool hide_matches(database *transaction, const bot_record *bot, failure *why) {
    bool used = false;
    return is_used(transaction, bot, true, &used, why) &&
           (!used || FAIL_AS(why, CODE_BOT_IN_USE,
                             "%s %s is public, and cannot become private: it is in a ladder, a "
                             "tournament or another's public match",
                             bot->name, bot->version)) &&
           sql_done(
               SQL(transaction, why, SQL_HIDE_MATCHES, sql_int(bot->id), sql_int(bot->owner_id)));
}

bool bot_set_privacy(database *transaction, const bot_record *bot, bot_privacy wanted,
                     failure *why) {
    return (!wanted.is_private || bot->privacy.is_private || hide_matches(transaction, bot, why)) &&
           sql_done(SQL(transaction, why, SQL_SET_PRIVACY, sql_int(bot->id),
                        sql_bool(wanted.is_private), sql_bool(wanted.public_file),
                        sql_bool(wanted.public_logs)));
}

static bool read_privacy(const json_t *body, bot_privacy *privacy, failure *why) {
    return json_read_bool(body, "private", &privacy->is_private, why) &&
           json_read_bool(body, "public_file", &privacy->public_file, why) &&
           json_read_bool(body, "public_logs", &privacy->public_logs, why) &&
           (!(privacy->is_private && (privacy->public_file || privacy->public_logs)) ||
            FAIL(why, FAILURE_INVALID, "a private bot can have no public_file or public_logs"));
}

static bool give_name(http_request *req, bot_record *bot, const char *account) {
    int64_t former_id = bot->owner_id;
    return policy_check_admin(&req->who, "gives a name to another", &req->why) &&
           sql_done(SQL(req->db, &req->why, SQL_LOCK_VERSIONS, sql_int(bot->id))) &&
           sql_take_int(SQL(req->db, &req->why, SQL_GIVE_NAME, sql_int(bot->id), sql_text(account)),
                        "owner_id", &bot->owner_id) &&
           (bot->owner_id != 0 ||
            FAIL(&req->why, FAILURE_INVALID, "there is no account \"%.80s\"", account)) &&
           sql_done(SQL(req->db, &req->why, SQL_GIVE_PRIVATE_MATCHES, sql_int(bot->id),
                        sql_int(former_id)));
}

static bool handle_change_bot(http_request *req) {
    static const char *const FIELDS[] = {"private", "public_file", "public_logs", "owner", NULL};
    bot_record bot;
    if (!bot_lock_and_authorize(req, &bot)) {
        return false;
    }
    bot_privacy privacy = bot.privacy;
    const char *owner = NULL;
    return json_check_fields(req->json, FIELDS, &req->why) &&
           read_privacy(req->json, &privacy, &req->why) &&
           json_read_text(req->json, "owner", &owner, &req->why) &&
           (owner == NULL || give_name(req, &bot, owner)) &&
           bot_set_privacy(req->db, &bot, privacy, &req->why) &&
           respond_json(req, MHD_HTTP_OK, bot_present(req, bot.id));
}

static bool handle_delete_bot(http_request *req) {
    bot_record bot;
    bool used = false;
    return bot_lock_and_authorize(req, &bot) && is_used(req->db, &bot, false, &used, &req->why) &&
           (!used || FAIL_AS(&req->why, CODE_BOT_IN_USE,
                             "it has matches or entries, and results are kept for good")) &&
           sql_done(SQL(req->db, &req->why, SQL_DELETE_TRIAL, sql_int(bot.trial.match_id))) &&
           sql_done(SQL(req->db, &req->why, SQL_DELETE_BOT, sql_int(bot.id))) &&
           respond_nothing(req);
}

// clang-format off
const route BOT_ROUTES[] = {
    {"GET",    API_PREFIX "/bots",        handle_list_bots,    ACTION_READ,
     .parameters = {"name", "version", "search", "owner", PAGE_PARAMETERS}},
    {"GET",    API_PREFIX "/bots/#",      handle_get_bot,      ACTION_READ, .parameters = {"wait"}},
    {"PATCH",  API_PREFIX "/bots/#",      handle_change_bot,   ACTION_CHANGE_BOT, .body = BODY_JSON},
    {"DELETE", API_PREFIX "/bots/#",      handle_delete_bot,   .action = ACTION_CHANGE_BOT},
    {"GET",    API_PREFIX "/bots/#/file", handle_download_bot, .action = ACTION_READ_FILE},
    {0},
};
// clang-format on
