/* The routes that add, change and delete bots. */
#include "api/handlers.h"

#include <stdlib.h>
#include <string.h>

#include "api/access.h"
#include "archive/native_bot.h"
#include "base/text.h"
#include "store/bot_changes.h"
#include "store/remote_bots.h"
#include "store/tokens.h"

static bool check_quota(exchange *call) {
    return store_check_bot_quota(call->db, &call->who, call->settings->usual_quota, &call->why);
}

static void set_location(exchange *call, int64_t id) {
    call->location = text_format(API_PREFIX "/bots/%lld", (long long)id);
}

static bool answer_with_secret(exchange *call, int status, int64_t id, const char *secret) {
    return exchange_answer_secret(call, status, bots_describe(call, id),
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

static bool register_remote(exchange *call, privacy_wish privacy) {
    char *secret = token_make("bot");
    fileless_bot bot = {.secret = secret, .privacy = privacy};
    int64_t id = 0;
    bool done = exchange_read_json(call) && read_identity(call->json, &bot, &call->why) &&
                store_add_fileless_bot(call->db, &call->who, &bot, &id, &call->why) &&
                check_quota(call) && answer_with_secret(call, MHD_HTTP_CREATED, id, secret);
    set_location(call, id);
    free(secret);
    return done;
}

/* By its content, because curl calls every body a form. */
static bool is_json_object(exchange *call) {
    const char *text = buffer_text(&call->content);
    return call->content.size <= EXCHANGE_MAX_JSON_BYTES &&
           text[strspn(text, "\xEF\xBB\xBF \t\r\n")] == '{';
}

static bool read_privacy_wish(exchange *call, privacy_wish *wish) {
    bool is_private = false;
    bool good = exchange_read_bool(call, "private", &is_private);
    if (exchange_parameter(call, "private") != NULL) {
        *wish = is_private ? PRIVACY_PRIVATE : PRIVACY_PUBLIC;
    }
    return good;
}

bool handle_upload_bot(exchange *call) {
    bot_upload upload = {0};
    bool wants_trial = true;
    if (!exchange_read_bool(call, "trial", &wants_trial) ||
        !read_privacy_wish(call, &upload.privacy)) {
        return false;
    }
    if (is_json_object(call)) {
        return register_remote(call, upload.privacy);
    }
    upload.jar = buffer_bytes(&call->content);
    if (upload.jar.size == 0) {
        return REFUSE(call, MHD_HTTP_BAD_REQUEST,
                      "the body is empty; send a jar, as with curl --data-binary @FILE");
    }
    package_options options = {.robot = exchange_parameter(call, "robot"),
                               .java_release = call->settings->java_release,
                               .file_name = call->file_name};
    bot_package *package = package_read(upload.jar, &options, &call->why);
    upload.package = package;
    added_bot added = {0};
    bool stored =
        package != NULL && store_add_bot(call->db, &call->who, &upload, &added, &call->why) &&
        (!added.is_new || check_quota(call)) &&
        (!wants_trial ||
         store_queue_trial(call->db, call->who.account_id, added.id, package, &call->why));
    package_free(package);
    set_location(call, added.id);
    return stored && exchange_answer_json(call, added.is_new ? MHD_HTTP_CREATED : MHD_HTTP_OK,
                                          bots_describe(call, added.id));
}

bool handle_replace_secret(exchange *call) {
    char *secret = token_make("bot");
    bool done = store_replace_bot_secret(call->db, call->ids[0], secret, &call->why) &&
                answer_with_secret(call, MHD_HTTP_OK, call->ids[0], secret);
    free(secret);
    return done;
}

static bool read_privacy(const json_t *body, bot_privacy *privacy, failure *why) {
    return json_read_bool(body, "private", &privacy->is_private, why) &&
           json_read_bool(body, "public_file", &privacy->public_file, why) &&
           json_read_bool(body, "public_logs", &privacy->public_logs, why) &&
           (!(privacy->is_private && (privacy->public_file || privacy->public_logs)) ||
            FAIL(why, FAILURE_INVALID, "a private bot can have no public_file or public_logs"));
}

bool handle_change_bot(exchange *call) {
    static const char *const FIELDS[] = {"private", "public_file", "public_logs", "owner", NULL};
    const bot_record *bot = &call->bot.items[0];
    bot_privacy privacy = bot->privacy;
    const char *owner = NULL;
    return json_check_fields(call->json, FIELDS, &call->why) &&
           read_privacy(call->json, &privacy, &call->why) &&
           json_read_text(call->json, "owner", &owner, &call->why) &&
           (owner == NULL ||
            ((call->who.is_admin || access_refuse(call, "only an admin gives a name to another")) &&
             store_give_name(call->db, bot->id, owner, &call->why))) &&
           store_set_privacy(call->db, bot, privacy, &call->why) &&
           exchange_answer_json(call, MHD_HTTP_OK, bots_describe(call, bot->id));
}

bool handle_delete_bot(exchange *call) {
    return store_delete_bot(call->db, &call->bot.items[0], &call->why) &&
           exchange_answer_nothing(call);
}
