/* The routes that read bots. */
#include "api/handlers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "api/access.h"
#include "api/paging.h"
#include "api/waiting.h"
#include "base/text.h"

static json_t *trial_json(const exchange *call, const bot_record *bot) {
    const trial_record *trial = &bot->trial;
    if (trial->match_id == 0) {
        return json_null();
    }
    trial_findings found = trial->finished ? trial->findings : (trial_findings){0};
    json_t *object = json_object();
    json_object_set_new(object, "match_id", json_integer(trial->match_id));
    json_object_set_new(object, "state", json_string(trial->state));
    json_object_set_new(object, "outcome", json_pack("s?", found.outcome));
    json_object_set_new(object, "turns", json_integer(trial->turns));
    json_object_set_new(object, "skipped_turns", json_integer(found.skipped_turns));
    json_object_set_new(object, "threw", json_boolean(found.stack_trace != NULL));
    /* These quote the log, which is not public. */
    if (bot->privacy.public_logs || caller_may_touch(&call->who, bot->owner_id)) {
        json_object_set_new(object, "stack_trace", json_pack("s?", found.stack_trace));
        json_object_set_new(object, "notes", json_pack("s?", found.notes));
    }
    return object;
}

static json_t *bot_json(const exchange *call, const bot_record *bot) {
    bool is_classic = bot->origin == ORIGIN_CLASSIC;
    bool is_remote = bot->origin == ORIGIN_REMOTE;
    json_t *object = json_object();
    json_object_set_new(object, "id", json_integer(bot->id));
    json_object_set_new(object, "name", json_string(bot->name));
    json_object_set_new(object, "version", json_string(bot->version));
    json_object_set_new(object, "kind", json_string(bot_origin_name(bot->origin)));
    json_object_set_new(object, "team", json_boolean(bot->team));
    json_object_set(object, "members", bot->members);
    json_object_set_new(object, "author", json_string(bot->author));
    json_object_set_new(object, "description", json_string(bot->description));
    json_object_set_new(object, "webpage", json_string(bot->webpage));
    json_object_set_new(object, "code_size",
                        is_classic ? json_integer(bot->code_size) : json_null());
    json_object_set_new(object, "weight_class",
                        json_pack("s?", is_classic ? package_weight_class(bot->code_size) : NULL));
    json_object_set_new(object, "sha256", json_pack("s?", bot->sha256));
    json_object_set_new(object, "size",
                        bot->sha256 == NULL ? json_null() : json_integer(bot->size));
    json_object_set_new(object, "online", is_remote ? json_boolean(bot->online) : json_null());
    json_object_update_new(object, json_pack("{ss sb sb sb}", "owner", bot->owner, "private",
                                             bot->privacy.is_private, "public_file",
                                             bot->privacy.public_file, "public_logs",
                                             bot->privacy.public_logs));
    json_object_set_new(object, "trial", trial_json(call, bot));
    json_object_set_new(object, "created_at", json_timestamp(bot->created_at_ms));
    return object;
}

json_t *bots_describe(exchange *call, int64_t id) {
    bot_list found;
    json_t *bot = store_get_bot(call->db, &call->who, id, &found, &call->why)
                      ? bot_json(call, &found.items[0])
                      : NULL;
    bot_list_free(&found);
    return bot;
}

bool find_bot(exchange *call) {
    return store_get_bot(call->db, &call->who, call->ids[0], &call->bot, &call->why);
}

bool find_own_bot(exchange *call) {
    return find_bot(call) && (caller_may_touch(&call->who, call->bot.items[0].owner_id) ||
                              access_refuse(call, "that is not your bot"));
}

bool handle_list_bots(exchange *call) {
    bot_filter filter = {.reader = call->who,
                         .owner = exchange_parameter(call, "owner"),
                         .name = exchange_parameter(call, "name"),
                         .version = exchange_parameter(call, "version"),
                         .search = exchange_parameter(call, "search")};
    store_page page;
    bot_list bots;
    if (!paging_read(call, PAGE_DEFAULT_LIMIT, &page) ||
        !store_list_bots(call->db, &filter, page, &bots, &call->why)) {
        return false;
    }
    json_t *items = json_array();
    int64_t last_key = 0;
    for (size_t i = 0; i < paging_shown(page, bots.count); i++) {
        json_array_append_new(items, bot_json(call, &bots.items[i]));
        last_key = bots.items[i].id;
    }
    paging_answer(call, items, bots.count, last_key);
    bot_list_free(&bots);
    return true;
}

bool handle_get_bot(exchange *call) {
    return waiting_for_match(call, call->bot.items[0].trial.match_id) &&
           exchange_answer_json(call, MHD_HTTP_OK, bots_describe(call, call->ids[0]));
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

bool bots_answer_file(exchange *call) {
    const bot_record *bot = &call->bot.items[0];
    call->status = MHD_HTTP_OK;
    call->content_type =
        bot->origin == ORIGIN_CLASSIC ? "application/java-archive" : "application/zip";
    call->disposition = disposition_of(bot);
    return store_read_upload(call->db, bot->id, &call->body, &call->why);
}

bool handle_download_bot(exchange *call) {
    const bot_record *bot = &call->bot.items[0];
    return bot->privacy.public_file || caller_may_touch(&call->who, bot->owner_id)
               ? bots_answer_file(call)
               : access_refuse(call, "its owner has not published this bot's file");
}
