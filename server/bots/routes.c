#include "bots/routes.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/text.h"
#include "bots/routes.sql.h"
#include "db/sql.h"
#include "events/waiting.h"
#include "http/lists.h"
#include "policy/visibility.h"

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

json_t *upload_add_notice(json_t *answer, const char *notice) {
    json_object_update_new(answer, json_pack("{ss*}", "notice", notice));
    return answer;
}

bool bot_respond_as_added(http_request *req, added_bot added, const char *notice) {
    req->location = text_format(API_PREFIX "/bots/%lld", (long long)added.id);
    return respond_json(req, added.is_new ? MHD_HTTP_CREATED : MHD_HTTP_OK,
                        upload_add_notice(bot_present(req, added.id), notice));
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

static bool get_for_its_file(http_request *req, bot_record *bot) {
    return bot_get(req->db, &req->who, (bot_ref){.id = req->ids[0]}, bot, &req->why) &&
           request_authorize(req, (policy_facts){.owner_id = bot->owner_id,
                                                 .is_shared = bot->privacy.public_file});
}

static bool handle_download_bot(http_request *req) {
    bot_record bot;
    return get_for_its_file(req, &bot) && bot_respond_with_file(req, &bot);
}

static json_t *sources_json(const file_set *files) {
    json_t *sources = json_array();
    for (size_t i = 0; i < files->count; i++) {
        const package_file *file = &files->items[i];
        if (text_has_extension(file->path, ".java") && !jar_path_is_data(file->path)) {
            buffer text = {0};
            encoding_to_utf8(file->content, &text);
            json_array_append_new(
                sources, json_pack("{ss ss}", "path", file->path, "text", buffer_text(&text)));
            buffer_free(&text);
        }
    }
    return json_pack("{so}", "files", sources);
}

static bool handle_get_source(http_request *req) {
    bot_record bot;
    buffer jar = {0};
    file_set files = {0};
    bool good = get_for_its_file(req, &bot) && bot_read_upload(req->db, bot.id, &jar, &req->why) &&
                jar_unpack(buffer_bytes(&jar), &(jar_tally){0}, &files, &req->why) &&
                respond_json(req, MHD_HTTP_OK, sources_json(&files));
    file_set_free(&files);
    buffer_free(&jar);
    return good;
}

static bool read_privacy(const json_t *body, bot_privacy *privacy, failure *why) {
    return json_read_bool(body, "private", &privacy->is_private, why) &&
           json_read_bool(body, "public_file", &privacy->public_file, why) &&
           json_read_bool(body, "public_logs", &privacy->public_logs, why) &&
           (!(privacy->is_private && (privacy->public_file || privacy->public_logs)) ||
            FAIL(why, FAILURE_INVALID, "a private bot can have no public_file or public_logs"));
}

static bool give_name(http_request *req, bot_record *bot, const char *account) {
    return policy_check_admin(&req->who, "gives a name to another", &req->why) &&
           sql_take_int(SQL(req->db, &req->why, SQL_GIVE_NAME, sql_int(bot->id), sql_text(account)),
                        "holder_id", &bot->holder_id) &&
           (bot->holder_id != 0 ||
            FAIL(&req->why, FAILURE_INVALID, "there is no account \"%.80s\"", account));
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
    return bot_lock_and_authorize(req, &bot) && bot_check_unused(req->db, &bot, false, &req->why) &&
           sql_done(SQL(req->db, &req->why, SQL_DELETE_TRIAL, sql_int(bot.trial.match_id))) &&
           sql_done(SQL(req->db, &req->why, SQL_DELETE_BOT, sql_int(bot.id))) &&
           sql_done(SQL(req->db, &req->why, SQL_FORGET_UNUSED_NAME, sql_folded(bot.name))) &&
           respond_nothing(req);
}

// clang-format off
const route BOT_ROUTES[] = {
    {"GET",    API_PREFIX "/bots",        handle_list_bots,    ACTION_READ,
     .parameters = {"name", "version", "search", "owner", PAGE_PARAMETERS}},
    {"GET",    API_PREFIX "/bots/#",      handle_get_bot,      ACTION_READ, .parameters = {"wait"}},
    {"PATCH",  API_PREFIX "/bots/#",      handle_change_bot,   ACTION_CHANGE_BOT, .body = BODY_JSON},
    {"DELETE", API_PREFIX "/bots/#",      handle_delete_bot,   .action = ACTION_CHANGE_BOT},

    {"GET", API_PREFIX "/bots/#/file",   handle_download_bot, .action = ACTION_READ_FILE},
    {"GET", API_PREFIX "/bots/#/source", handle_get_source,   ACTION_READ_FILE, .cost = COST_UPLOAD},
    {0},
};
// clang-format on
