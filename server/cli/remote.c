#include "cli/remote.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/bot_file.h"

json_t *remote_upload(rest_client *server, const bot_package *package, bytes jar,
                      upload_choices choices, failure *why) {
    char *robot = http_escape(package->name);
    json_t *bot = rest_post_file(server, jar, why, "bots?robot=%s&trial=%s&private=%s", robot,
                                 choices.wants_trial ? "true" : "false",
                                 choices.is_private ? "true" : "false");
    free(robot);
    return bot;
}

json_t *remote_upload_argument(rest_client *server, const char *argument, upload_choices choices,
                               failure *why) {
    buffer jar = {0};
    bot_package *package = bot_file_read_argument(argument, 0, &jar, why);
    json_t *bot =
        package == NULL ? NULL : remote_upload(server, package, buffer_bytes(&jar), choices, why);
    package_free(package);
    buffer_free(&jar);
    return bot;
}

json_t *remote_mention(rest_client *server, const char *argument, bool is_private, failure *why) {
    int64_t id = 0;
    if (text_to_integer(argument, &id)) {
        return json_integer(id);
    }
    if (!bot_file_is_meant(argument)) {
        json_t *name = json_string(argument);
        failure_set(why, FAILURE_INVALID, "a bot's name must be UTF-8 text");
        return name;
    }
    json_t *bot =
        remote_upload_argument(server, argument, (upload_choices){is_private, false}, why);
    json_t *mention = json_incref(json_field(bot, "id"));
    json_decref(bot);
    return mention;
}

char *remote_label(const json_t *bot) {
    char *label = text_label(json_text_at(bot, "name"), json_text_at(bot, "version"));
    text_blank_controls(label);
    return label;
}

static bool is_under_way(const json_t *state) {
    return text_equal(json_text_at(state, "state"), "queued") ||
           text_equal(json_text_at(state, "state"), "running");
}

json_t *remote_await(rest_client *server, const char *kind, json_t *state,
                     void (*show_progress)(const json_t *state), failure *why) {
    bool is_watched = show_progress != NULL && isatty(STDERR_FILENO);
    long long id = json_integer_at(state, "id");
    while (is_under_way(state)) {
        if (is_watched) {
            fputs("\r\033[K", stderr);
            show_progress(state);
        }
        json_decref(state);
        state = rest_get(server, why, "%s/%lld?wait=%d", kind, id, is_watched ? 2 : 45);
    }
    if (is_watched) {
        fputs("\r\033[K", stderr);
    }
    return state;
}

void remote_print_json(json_t *value) {
    buffer text = {0};
    json_append_new(&text, json_incref(value), JSON_INDENT(2));
    puts(buffer_text(&text));
    buffer_free(&text);
}
