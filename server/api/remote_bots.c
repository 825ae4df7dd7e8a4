/* The routes that give a remote bot its secret. */
#include "api/handlers.h"

#include <stdlib.h>

#include "archive/native_bot.h"
#include "base/text.h"
#include "store/bots.h"
#include "store/remote_bots.h"
#include "store/tokens.h"

/* Only a hash of the secret is stored, so the answer that is kept for a replay leaves it out. */
static bool answer_with_secret(exchange *call, int status, int64_t id, const char *secret) {
    json_t *bot = bots_describe(call, id);
    if (bot == NULL) {
        return false;
    }
    json_append_new(&call->body_to_keep, json_incref(bot), JSON_INDENT(2));
    json_object_set_new(bot, "secret", json_string(secret));
    return exchange_answer_json(call, status, bot);
}

static bool read_identity(json_t *body, const char **name, const char **version, failure *why) {
    static const char *const FIELDS[] = {"kind", "name", "version", NULL};
    const char *kind = "";
    return json_read_text(body, "kind", &kind, why) &&
           (text_equal(kind, "remote") ||
            FAIL(why, FAILURE_INVALID,
                 "kind must be \"remote\"; any other bot is uploaded as a jar or a zip")) &&
           json_check_fields(body, FIELDS, why) && json_read_text(body, "name", name, why) &&
           json_read_text(body, "version", version, why) &&
           native_bot_check_identity(*name, *version, why);
}

bool handle_register_bot(exchange *call) {
    json_t *body = exchange_read_json(call);
    char *secret = token_make("bot");
    const char *name = NULL;
    const char *version = NULL;
    int64_t id = 0;
    bool done = body != NULL && read_identity(body, &name, &version, &call->why) &&
                store_add_remote_bot(call->db, name, version, secret, &id, &call->why) &&
                answer_with_secret(call, MHD_HTTP_CREATED, id, secret);
    if (done) {
        call->location = text_format(API_PREFIX "/bots/%lld", (long long)id);
    }
    free(secret);
    json_decref(body);
    return done;
}

bool handle_replace_secret(exchange *call) {
    bot_list found;
    char *secret = token_make("bot");
    bool done = store_get_bot(call->db, call->ids[0], &found, &call->why) &&
                store_replace_bot_secret(call->db, call->ids[0], secret, &call->why) &&
                answer_with_secret(call, MHD_HTTP_OK, call->ids[0], secret);
    bot_list_free(&found);
    free(secret);
    return done;
}
