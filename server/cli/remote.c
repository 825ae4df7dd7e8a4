#include "cli/remote.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/bot_file.h"

bool remote_check_privacy(bool is_private, bool is_public, failure *why) {
    return !(is_private && is_public) ||
           FAIL(why, FAILURE_INVALID, "give --private or --public, not both");
}

json_t *remote_publish(rest_client *server, json_t *bot, failure *why) {
    if (!json_is_true(json_field(bot, "private"))) {
        return bot;
    }
    long long id = json_integer_at(bot, "id");
    json_decref(bot);
    return rest_patch(server, json_pack("{sb}", "private", false), why, "bots/%lld", id);
}

json_t *remote_upload(rest_client *server, const bot_package *package, bytes jar,
                      upload_choices choices, failure *why) {
    const char *privacy = "";
    if (choices.is_private || choices.is_public) {
        privacy = choices.is_private ? "&private=true" : "&private=false";
    }
    char *robot = http_escape(package->name);
    json_t *bot = rest_post_file(server, jar, why, "bots?robot=%s&trial=%s%s", robot,
                                 choices.wants_trial ? "true" : "false", privacy);
    free(robot);
    return choices.is_public ? remote_publish(server, bot, why) : bot;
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

const char *remote_audience(const json_t *bot) {
    bool shows_file = json_is_true(json_field(bot, "public_file"));
    bool shows_logs = json_is_true(json_field(bot, "public_logs"));
    if (json_is_true(json_field(bot, "private"))) {
        return "private: only its owner and the admins can see it";
    }
    if (shows_file) {
        return shows_logs ? "public: everyone can see it, its file and its logs"
                          : "public: everyone can see it and its file, but not its logs";
    }
    return shows_logs ? "public: everyone can see it and its logs, but not its file"
                      : "public: everyone can see it, but not its file or its logs";
}

void remote_print_audience(FILE *out, const json_t *bot) {
    char *label = remote_label(bot);
    fprintf(out, "%s is bot %lld, and %s.\n", label, (long long)json_integer_at(bot, "id"),
            remote_audience(bot));
    fflush(out);
    free(label);
}

json_t *remote_find(rest_client *server, const char *name, const char *version, failure *why) {
    char *escaped_name = http_escape(name);
    char *escaped_version = http_escape(version == NULL ? "" : version);
    json_t *page = rest_get(server, why, "bots?limit=1&name=%s%s%s", escaped_name,
                            version == NULL ? "" : "&version=", escaped_version);
    json_t *bot =
        page == NULL ? NULL : json_pack("O?", json_array_get(json_field(page, "items"), 0));
    json_decref(page);
    free(escaped_version);
    free(escaped_name);
    return bot;
}

/* It gets a trial too, since nothing else would keep it from entering a ladder if it is broken. */
static json_t *upload_to_play(rest_client *server, const char *argument, upload_choices choices,
                              failure *why) {
    buffer jar = {0};
    bot_package *package = bot_file_read_argument(argument, 0, &jar, why);
    json_t *known =
        package == NULL ? NULL : remote_find(server, package->name, package->version, why);
    choices.is_private |= json_is_null(known) && !choices.is_public;
    choices.wants_trial = true;
    json_t *bot =
        known == NULL ? NULL : remote_upload(server, package, buffer_bytes(&jar), choices, why);
    if (bot != NULL) {
        remote_print_audience(stderr, bot);
    }
    json_decref(known);
    package_free(package);
    buffer_free(&jar);
    return bot;
}

json_t *remote_bot_ref(rest_client *server, const char *argument, upload_choices choices,
                       failure *why) {
    int64_t id = 0;
    if (text_to_integer(argument, &id)) {
        return json_integer(id);
    }
    if (!bot_file_is_meant(argument)) {
        json_t *name = json_string(argument);
        failure_set(why, FAILURE_INVALID, "a bot's name must be UTF-8 text");
        return name;
    }
    json_t *bot = upload_to_play(server, argument, choices, why);
    json_t *bot_ref = json_incref(json_field(bot, "id"));
    json_decref(bot);
    return bot_ref;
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
