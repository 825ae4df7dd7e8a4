#include "bots/uploads.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "accounts/accounts.h"
#include "accounts/tokens.h"
#include "archive/native_bot.h"
#include "base/encoding.h"
#include "base/text.h"
#include "bots/routes.h"
#include "bots/uploads.sql.h"
#include "db/sql.h"
#include "http/work_queue.h"

/*
 * Makes a free name the caller's, and locks it, so that changes to its versions take turns. Returns
 * its key as a new string, or NULL.
 */
static char *claim_name(database *transaction, const caller *who, const char *name, failure *why) {
    sql_rows *rows = SQL(transaction, why, SQL_CLAIM_NAME, sql_text(name), sql_folded(name),
                         sql_int(who->account_id));
    sql_row row = {rows, 0};
    bool is_ours = rows != NULL &&
                   (policy_check(who, ACTION_ADD_VERSION,
                                 (policy_facts){.owner_id = row_int64(row, "owner_id")}, why) ||
                    FAIL_AS(why, CODE_NAME_TAKEN, "the name %s %s", name, why->message));
    char *key = is_ours ? text_copy(row_text(row, "name_key")) : NULL;
    sql_free(rows);
    return key;
}

/* A named bot's privacy was nobody's choice, so it is not handed on. */
static bool choose_privacy(database *transaction, const char *name_key, privacy_wish wish,
                           bot_privacy *privacy, failure *why) {
    *privacy = (bot_privacy){.is_private = wish == PRIVACY_PRIVATE};
    if (wish != PRIVACY_AS_BEFORE) {
        return true;
    }
    sql_rows *rows = SQL(transaction, why, SQL_READ_LAST_PRIVACY, sql_text(name_key));
    if (sql_count(rows) > 0) {
        sql_row row = {rows, 0};
        *privacy = (bot_privacy){row_bool(row, "private"), row_bool(row, "public_file"),
                                 row_bool(row, "public_logs")};
    }
    return sql_done(rows);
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

/* Leaves *id at 0 if the name and version are free, or stand for a bot that awaits this jar. */
static bool find_twin(database *db, const bot_package *package, bytes sha256, int64_t *id,
                      failure *why) {
    sql_rows *rows =
        SQL(db, why, SQL_FIND_TWIN, sql_text(package->name), sql_text(package->version),
            sql_bytes(sha256), sql_bool(package->origin == ORIGIN_CLASSIC));
    bool differs = sql_count(rows) > 0 && !row_bool((sql_row){rows, 0}, "same");
    return sql_take_int(rows, "id", id) &&
           (!differs || FAIL_AS(why, CODE_VERSION_TAKEN,
                                "%s already has a version \"%s\" (bot %lld) with other content; "
                                "package it under a new version",
                                package->name, package->version, (long long)*id));
}

static bool insert_bot(database *db, const bot_upload *upload, const char *name_key, bytes sha256,
                       int64_t *id, failure *why) {
    const bot_package *package = upload->package;
    bot_privacy privacy;
    if (!choose_privacy(db, name_key, upload->privacy, &privacy, why)) {
        return false;
    }
    sql_rows *rows =
        SQL(db, why, SQL_INSERT_BOT, sql_text(package->name), sql_text(package->version),
            sql_bool(package->kind == PACKAGE_TEAM), sql_json(members_json(package)),
            sql_text(package->author), sql_text(package->description), sql_text(package->webpage),
            sql_int(package->code_size), sql_bytes(sha256), sql_bytes(upload->jar),
            sql_text(bot_origin_name(package->origin)), sql_bool(privacy.is_private),
            sql_bool(privacy.public_file), sql_bool(privacy.public_logs), sql_text(name_key));
    return sql_take_int(rows, "id", id);
}

static bool hide(database *transaction, int64_t id, failure *why) {
    bot_record bot;
    return bot_get(transaction, &FIRST_ADMIN, (bot_ref){.id = id}, &bot, why) &&
           bot_set_privacy(transaction, &bot, (bot_privacy){.is_private = true}, why);
}

bool bot_add(database *transaction, const caller *who, const bot_upload *upload, added_bot *added,
             failure *why) {
    uint8_t digest[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(digest, upload->jar.data, upload->jar.size);
    bytes sha256 = {digest, sizeof digest};

    *added = (added_bot){0};
    char *name_key = claim_name(transaction, who, upload->package->name, why);
    bool good =
        name_key != NULL && find_twin(transaction, upload->package, sha256, &added->id, why);
    added->is_new = added->id == 0;
    good = good &&
           (!added->is_new || insert_bot(transaction, upload, name_key, sha256, &added->id, why)) &&
           (upload->privacy != PRIVACY_PRIVATE || hide(transaction, added->id, why));
    free(name_key);
    return good;
}

static bool insert_fileless_bot(database *db, const fileless_bot *bot, const char *name_key,
                                int64_t *id, failure *why) {
    sql_digest digest;
    bot_privacy privacy;
    return choose_privacy(db, name_key, bot->privacy, &privacy, why) &&
           sql_take_int(
               SQL(db, why, SQL_INSERT_FILELESS_BOT, sql_text(bot->name), sql_text(bot->version),
                   sql_text(bot_origin_name(bot->secret == NULL ? ORIGIN_NAMED : ORIGIN_REMOTE)),
                   sql_bool(bot->is_team),
                   sql_json(json_pack("[{ss ss sb sb sb}]", "name", bot->name, "version",
                                      bot->version, "advanced", false, "droid", false, "sentry",
                                      false)),
                   sql_hashed(bot->secret == NULL ? "" : bot->secret, &digest),
                   sql_bool(privacy.is_private), sql_bool(privacy.public_file),
                   sql_bool(privacy.public_logs), sql_text(name_key)),
               "id", id);
}

bool bot_add_fileless(database *transaction, const caller *who, const fileless_bot *bot,
                      int64_t *id, failure *why) {
    char *name_key = claim_name(transaction, who, bot->name, why);
    bool good = name_key != NULL && insert_fileless_bot(transaction, bot, name_key, id, why);
    free(name_key);
    return good && (*id != 0 || FAIL_AS(why, CODE_VERSION_TAKEN, "%s already has a version \"%s\"",
                                        bot->name, bot->version));
}

static void set_location(http_request *req, int64_t id) {
    req->location = text_format(API_PREFIX "/bots/%lld", (long long)id);
}

static bool answer_with_secret(http_request *req, int status, int64_t id, const char *secret) {
    return respond_with_secret(req, status, bot_present(req, id),
                               json_pack("{ss}", "secret", secret));
}

static bool read_identity(json_t *body, fileless_bot *bot, failure *why) {
    static const char *const FIELDS[] = {"kind", "name", "version", NULL};
    const char *kind = "";
    return json_read_text(body, "kind", &kind, why) &&
           (text_equal(kind, "remote") ||
            FAIL(why, FAILURE_INVALID,
                 "kind must be \"remote\"; any other bot is uploaded as a jar or a zip")) &&
           json_check_fields(body, FIELDS, why) && json_read_text(body, "name", &bot->name, why) &&
           json_read_text(body, "version", &bot->version, why) &&
           native_bot_check_identity(bot->name, bot->version, why);
}

static bool register_remote(http_request *req, privacy_wish privacy) {
    char *secret = secret_make("bot");
    fileless_bot bot = {.secret = secret, .privacy = privacy};
    int64_t id = 0;
    bool done = request_read_json(req) && read_identity(req->json, &bot, &req->why) &&
                bot_add_fileless(req->db, &req->who, &bot, &id, &req->why) &&
                quota_check_bots(req) && answer_with_secret(req, MHD_HTTP_CREATED, id, secret);
    set_location(req, id);
    free(secret);
    return done;
}

/* By its content, because curl calls every body a form. */
static bool is_json_object(http_request *req) {
    bytes body = {(const uint8_t *)buffer_text(&req->content), req->content.size};
    encoding_skip_mark(&body);
    const char *text = (const char *)body.data;
    return body.size <= REQUEST_MAX_JSON_BYTES && text[strspn(text, " \t\r\n")] == '{';
}

static bool read_privacy_wish(http_request *req, privacy_wish *wish) {
    bool is_private = false;
    bool good = request_read_bool(req, "private", &is_private);
    if (request_parameter(req, "private") != NULL) {
        *wish = is_private ? PRIVACY_PRIVATE : PRIVACY_PUBLIC;
    }
    return good;
}

static bool handle_upload_bot(http_request *req) {
    const upload_hooks *hooks = req->group->hooks;
    bot_upload upload = {0};
    bool wants_trial = true;
    if (!request_read_bool(req, "trial", &wants_trial) ||
        !read_privacy_wish(req, &upload.privacy) || !quota_lock(req)) {
        return false;
    }
    if (is_json_object(req)) {
        return register_remote(req, upload.privacy);
    }
    upload.jar = buffer_bytes(&req->content);
    if (upload.jar.size == 0) {
        return FAIL_AS(&req->why, CODE_MALFORMED,
                       "the body is empty; send a jar, as with curl --data-binary @FILE");
    }
    package_options options = {.robot = request_parameter(req, "robot"),
                               .java_release = req->settings->java_release,
                               .file_name = req->file_name};
    bot_package *package = package_read(upload.jar, &options, &req->why);
    upload.package = package;
    added_bot added = {0};
    bool stored = package != NULL && bot_add(req->db, &req->who, &upload, &added, &req->why) &&
                  (!added.is_new || quota_check_bots(req)) &&
                  (!wants_trial ||
                   hooks->queue_trial(req->db, req->who.account_id, added.id, package, &req->why));
    package_free(package);
    set_location(req, added.id);
    return stored && respond_json(req, added.is_new ? MHD_HTTP_CREATED : MHD_HTTP_OK,
                                  bot_present(req, added.id));
}

static bool handle_replace_secret(http_request *req) {
    char *secret = secret_make("bot");
    bot_record bot;
    sql_digest digest;
    bool done = bot_lock_and_authorize(req, &bot) &&
                (bot.origin == ORIGIN_REMOTE ||
                 FAIL(&req->why, FAILURE_CONFLICT, "only a remote bot has a secret")) &&
                sql_done(SQL(req->db, &req->why, SQL_REPLACE_SECRET, sql_int(bot.id),
                             sql_hashed(secret, &digest))) &&
                answer_with_secret(req, MHD_HTTP_OK, bot.id, secret);
    free(secret);
    return done;
}

// clang-format off
const route UPLOAD_ROUTES[] = {
    {"POST", API_PREFIX "/bots",          handle_upload_bot,     ACTION_USE_ACCOUNT,
     .parameters = {"robot", "trial", "private"}, .body = BODY_FILE, .cost = COST_UPLOAD},
    {"POST", API_PREFIX "/bots/#/secret", handle_replace_secret, .action = ACTION_CHANGE_BOT},
    {0},
};
// clang-format on
