#include "bots/uploads.h"

#include <stdlib.h>
#include <string.h>

#include "accounts/accounts.h"
#include "accounts/tokens.h"
#include "archive/assembly.h"
#include "archive/languages.h"
#include "archive/native_description.h"
#include "archive/project_files.h"
#include "archive/samples.h"
#include "base/encoding.h"
#include "base/text.h"
#include "bots/routes.h"
#include "bots/runtimes.h"
#include "bots/uploads.sql.h"
#include "db/sql.h"
#include "events/waiting.h"
#include "http/work_queue.h"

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
           native_check_identity(bot->name, bot->version, why);
}

static bool register_remote(http_request *req, privacy_wish privacy) {
    char *secret = secret_make("bot");
    fileless_bot bot = {.secret = secret, .privacy = privacy};
    int64_t id = 0;
    bool done = request_read_json(req) && read_identity(req->json, &bot, &req->why) &&
                bot_add_fileless(req->db, &req->who, &bot, &id, &req->why) &&
                quota_check_bots(req) && answer_with_secret(req, MHD_HTTP_CREATED, id, secret);
    req->location = text_format(API_PREFIX "/bots/%lld", (long long)id);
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
    bool is_private_if_new = false;
    bool good = request_read_bool(req, "private", &is_private) &&
                request_read_bool(req, "private_if_new", &is_private_if_new);
    *wish = is_private_if_new ? PRIVACY_PRIVATE_IF_NEW : PRIVACY_AS_BEFORE;
    if (request_parameter(req, "private") != NULL) {
        *wish = is_private ? PRIVACY_PRIVATE : PRIVACY_PUBLIC;
    }
    return good;
}

/* Appends the file of a classic bot, if the caller may download it. */
static bool read_permitted_jar(const http_request *req, bot_ref ref, bot_record *bot, buffer *jar,
                               failure *why) {
    return bot_get(req->db, &req->who, ref, bot, why) &&
           policy_check(
               &req->who, ACTION_READ_FILE,
               (policy_facts){.owner_id = bot->owner_id, .is_shared = bot->privacy.public_file},
               why) &&
           (bot->origin == ORIGIN_CLASSIC ||
            FAIL(why, FAILURE_INVALID, "%s has no classic jar", bot->name)) &&
           bot_read_upload(req->db, bot->id, jar, why);
}

/* A team takes a copy of its members, so they are the caller's own, published files, or samples. */
static bool find_member(const void *request, bot_reference wanted, submission *member,
                        failure *why) {
    char *label = text_label(wanted.name, wanted.version);
    bot_record bot;
    buffer jar = {0};
    bool found = read_permitted_jar(request, (bot_ref){.label = label}, &bot, &jar, why)
                     ? submission_read_file(buffer_bytes(&jar), NULL,
                                            &(submission_options){.robot = bot.name}, member, why)
                     : failure_is_users(why) && samples_read(wanted.name, member, why);
    buffer_free(&jar);
    free(label);
    return found;
}

static const char *file_name_of(const http_request *req) {
    return req->file_name != NULL ? req->file_name : request_parameter(req, "file");
}

/* Their paths do not matter, since each declares its own package. */
static bool add_sent_sources(http_request *req, file_set *files) {
    bytes content = buffer_bytes(&req->content);
    char *loose_name = languages_name_loose_file(content, file_name_of(req));
    file_set sent = {0};
    if (loose_name != NULL) {
        file_set_add(&sent, loose_name, content);
    }
    bool good =
        loose_name != NULL || project_files_unzip(content, &(jar_tally){0}, &sent, &req->why);
    for (size_t i = 0; good && i < sent.count; i++) {
        char *path = text_format(ASSEMBLY_SOURCES "%zu.java", i);
        file_set_add(files, path, sent.items[i].content);
        free(path);
        good = text_has_extension(sent.items[i].path, ".java") ||
               FAIL(&req->why, FAILURE_INVALID, "with base, send only Java source, and not %s",
                    sent.items[i].path);
    }
    file_set_free(&sent);
    free(loose_name);
    return good;
}

/* The request's source takes the place of a stored bot's, and keeps its libraries and its data. */
static bool read_on_base(http_request *req, int64_t base_id, submission_options options,
                         submission *found) {
    bot_record base;
    buffer jar = {0};
    file_set files = {0};
    bool good = read_permitted_jar(req, (bot_ref){.id = base_id}, &base, &jar, &req->why);
    if (!good) {
        failure_blame_input(&req->why);
    }
    good = good && assembly_add_base(buffer_bytes(&jar), &files, &req->why) &&
           add_sent_sources(req, &files);
    file_set_sort_unique(&files);
    options.usual = base.name;
    good = good && submission_read_files(&files, &options, found, &req->why);
    file_set_free(&files);
    buffer_free(&jar);
    return good;
}

static bool read_submission(http_request *req, submission *found) {
    submission_options options = {.robot = request_parameter(req, "robot"),
                                  .java_release = req->settings->java_release,
                                  .find_member = find_member,
                                  .finder_context = req};
    int64_t base_id = 0;
    bool good = request_read_integer(req, "base", 1, INT64_MAX, &base_id) &&
                (base_id != 0 ? read_on_base(req, base_id, options, found)
                              : submission_read_file(buffer_bytes(&req->content), file_name_of(req),
                                                     &options, found, &req->why));
    req->problem_fields = good ? NULL : json_pack("{sO*}", "choices", found->choices);
    return good;
}

static bool store(http_request *req, const bot_upload *upload, bool wants_trial) {
    const upload_hooks *hooks = req->group->hooks;
    added_bot added = {0};
    bool good = upload->bot->package == NULL
                    ? bot_find_same(req->db, &req->who, upload, &added.id, &req->why)
                    : bot_add(req->db, &req->who, upload, &added, &req->why);
    if (good && added.id == 0) {
        return build_queue(req, upload, wants_trial);
    }
    return good && (!added.is_new || quota_check_bots(req)) &&
           (!wants_trial ||
            bot_try_if_own(req->db, &req->who, added.id, hooks->queue_trial, &req->why)) &&
           bot_respond_as_added(req, added, upload->bot->notice);
}

static bool handle_upload_bot(http_request *req) {
    submission found = {0};
    bot_upload upload = {&found, .as_sent = buffer_bytes(&req->content)};
    bool wants_trial = true;
    int64_t wait_s = 0;
    if (!request_read_bool(req, "trial", &wants_trial) || !request_read_wait(req, &wait_s) ||
        !read_privacy_wish(req, &upload.privacy) || !quota_lock(req)) {
        return false;
    }
    if (is_json_object(req)) {
        return register_remote(req, upload.privacy);
    }
    if (req->content.size == 0) {
        return FAIL_AS(&req->why, CODE_MALFORMED,
                       "the body is empty; send a jar, as with curl --data-binary @FILE");
    }
    bool stored = read_submission(req, &found) && runtimes_check(req->db, &found, &req->why) &&
                  store(req, &upload, wants_trial);
    submission_free(&found);
    return stored;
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
     .parameters = {"robot", "file", "base", "trial", "private", "private_if_new", "wait"},
     .body = BODY_FILE, .cost = COST_UPLOAD, .finish = build_await},
    {"POST", API_PREFIX "/bots/#/secret", handle_replace_secret, .action = ACTION_CHANGE_BOT},
    {0},
};
// clang-format on
