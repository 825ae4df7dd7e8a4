#include "bots/builds.h"

#include <stdlib.h>
#include <string.h>

#include "accounts/accounts.h"
#include "base/text.h"
#include "bots/builds.sql.h"
#include "bots/routes.h"
#include "db/sql.h"
#include "events/waiting.h"
#include "events/wakeup.h"
#include "http/lists.h"
#include "policy/visibility.h"

enum { MAX_UNENDED_BUILDS = 100 }; /* of one account */

/* In the order of privacy_wish. They are stored. */
static const char *const WISHES[] = {"as-before", "private", "private-if-new", "public", NULL};

const char BUILDS_TO_ADMIT[] = SQL_LIST_COMPILED;

bool bot_try_if_own(database *transaction, const caller *who, int64_t bot_id,
                    trial_queuer *queue_trial, failure *why) {
    bot_record bot;
    return bot_lock(transaction, who, bot_id, &bot, why) &&
           (!policy_allows(who, ACTION_CHANGE_BOT, (policy_facts){.owner_id = bot.owner_id}) ||
            queue_trial(transaction, &bot, why));
}

static json_t *present_build(http_request *req, int64_t id) {
    return list_first(
        req,
        sql_take_list(SQL(req->db, &req->why, SQL_LIST_BUILDS, sql_reader(&req->who), sql_int(id))),
        "build");
}

bool build_queue(http_request *req, const bot_upload *upload, bool wants_trial) {
    const submission *bot = upload->bot;
    int64_t id = 0;
    bool is_queued =
        sql_script(req->db, SQL_FORGET_OLD_BUILDS, &req->why) &&
        sql_take_int(SQL(req->db, &req->why, SQL_ADD_BUILD, sql_int(req->who.account_id),
                         sql_text(bot->name), sql_bytes(buffer_bytes(&bot->file)),
                         sql_bytes((bytes){bot->fingerprint, sizeof bot->fingerprint}),
                         sql_text(WISHES[upload->privacy]), sql_bool(wants_trial),
                         sql_json(bot_runtimes_json(bot->runtimes)), sql_int(MAX_UNENDED_BUILDS)),
                     "id", &id) &&
        (id != 0 || FAIL_AS(&req->why, CODE_QUOTA_EXCEEDED,
                            "an account may have %d builds waiting; try again when some have ended",
                            MAX_UNENDED_BUILDS)) &&
        quota_check_bots(req);
    req->location = text_format(API_PREFIX "/builds/%lld", (long long)id);
    return is_queued && respond_json(req, MHD_HTTP_ACCEPTED,
                                     upload_add_notice(present_build(req, id), bot->notice));
}

static bool wait_for_build(http_request *req, int64_t id) {
    return request_wait_for(req, SQL_HAS_BUILD_ENDED, id,
                            wakeup_open(WAKEUP_ANY_MATCH, WAKEUP_BUILD));
}

static bool respond_with_outcome(http_request *req, json_t *build, const char *notice) {
    int64_t bot_id = json_integer_at(build, "bot_id");
    if (json_field(build, "problem") != NULL) {
        failure_set_named(&req->why, json_text_at(build, "problem") + strlen(PROBLEM_TYPE_PREFIX),
                          json_text_at(build, "error"));
        req->problem_fields = json_pack("{sO}", "errors", json_field(build, "errors"));
        return false;
    }
    if (bot_id == 0) {
        return respond_json(req, MHD_HTTP_ACCEPTED, upload_add_notice(json_incref(build), notice));
    }
    free(req->location);
    return bot_respond_as_added(
        req, (added_bot){bot_id, json_is_true(json_field(build, "made_bot"))}, notice);
}

bool build_await(http_request *req) {
    if (req->status != MHD_HTTP_ACCEPTED || request_parameter(req, "wait") == NULL) {
        return true;
    }
    json_t *queued = json_loads(buffer_text(&req->body), 0, NULL);
    int64_t id = json_integer_at(queued, "id");
    req->body.size = 0;
    json_t *build = wait_for_build(req, id) ? present_build(req, id) : NULL;
    bool good = build != NULL &&
                respond_with_outcome(req, build, json_string_value(json_field(queued, "notice")));
    json_decref(build);
    json_decref(queued);
    return good;
}

static bool handle_get_build(http_request *req) {
    json_t *build = present_build(req, req->ids[0]);
    json_decref(build);
    return build != NULL && wait_for_build(req, req->ids[0]) &&
           respond_json(req, MHD_HTTP_OK, present_build(req, req->ids[0]));
}

/* The jar came from a host that had read the source, so it is checked as any upload is. */
static bool add_built_bot(database *transaction, sql_row build, trial_queuer *queue_trial,
                          failure *why) {
    caller owner = {.account_id = row_int64(build, "owner_id"),
                    .is_admin = row_bool(build, "is_admin")};
    bytes jar = row_bytes(build, "content");
    submission bot = {
        .package = package_read(jar, &(package_options){.robot = row_text(build, "name")}, why)};
    if (bot.package == NULL) {
        return false;
    }
    bot.name = text_copy(bot.package->name);
    bot.version = text_copy(bot.package->has_default_version ? "" : bot.package->version);
    buffer_append(&bot.file, jar.data, jar.size);
    memcpy(bot.fingerprint, row_bytes(build, "fingerprint").data, sizeof bot.fingerprint);
    bot_upload upload = {&bot,
                         .privacy = (privacy_wish)text_index(row_text(build, "privacy"), WISHES)};
    added_bot added;
    bool good = (!row_bool(build, "disabled") ||
                 FAIL(why, FAILURE_FORBIDDEN, "the account has been disabled")) &&
                bot_add(transaction, &owner, &upload, &added, why) &&
                (!row_bool(build, "wants_trial") ||
                 bot_try_if_own(transaction, &owner, added.id, queue_trial, why)) &&
                sql_done(SQL(transaction, why, SQL_FINISH_BUILD, sql_int(row_int64(build, "id")),
                             sql_int(added.id), sql_bool(added.is_new)));
    submission_free(&bot);
    return good;
}

bool build_admit(database *db, int64_t id, trial_queuer *queue_trial, failure *why) {
    database *transaction = db_begin(db, why);
    sql_rows *rows =
        transaction == NULL ? NULL : SQL(transaction, why, SQL_LOCK_COMPILED, sql_int(id));
    bool good = rows != NULL && (sql_count(rows) == 0 ||
                                 add_built_bot(transaction, (sql_row){rows, 0}, queue_trial, why));
    sql_free(rows);
    return db_end(transaction, good, why) ||
           (failure_is_users(why) &&
            sql_done(SQL(db, why, SQL_REFUSE_BUILD, sql_int(id), sql_text(failure_name(why)),
                         sql_text(failure_public_message(why)))));
}

// clang-format off
const route BUILD_ROUTES[] = {
    {"GET", API_PREFIX "/builds/#", handle_get_build, ACTION_READ, .parameters = {"wait"}},
    {0},
};
// clang-format on
