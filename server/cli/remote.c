#include "cli/remote.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"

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

/* Releases the build, and returns its bot. */
static json_t *await_build(rest_client *server, json_t *build, failure *why) {
    build = remote_await(server, "builds", build, NULL, why);
    if (build == NULL) {
        return NULL;
    }
    json_t *bot = NULL;
    if (json_field(build, "problem") == NULL) {
        bot = rest_get(server, why, "bots/%lld", (long long)json_integer_at(build, "bot_id"));
    } else {
        bot_print_build_errors(json_field(build, "errors"));
        const char *type = strrchr(json_text_at(build, "problem"), ':');
        failure_set_named(why, type == NULL ? "" : type + 1, json_text_at(build, "error"));
        failure_prefix(why, "cannot build %s", json_text_at(build, "name"));
        text_blank_controls(why->message);
    }
    json_decref(build);
    return bot;
}

static const char *privacy_query(upload_choices choices) {
    if (choices.is_private || choices.is_public) {
        return choices.is_private ? "&private=true" : "&private=false";
    }
    return choices.is_private_if_new ? "&private_if_new=true" : "";
}

json_t *remote_upload(rest_client *server, const submission *bot, upload_choices choices,
                      failure *why) {
    char *robot = http_escape(bot->name);
    json_t *answer =
        rest_post_file(server, buffer_bytes(&bot->file), why, "bots?robot=%s&trial=%s%s", robot,
                       choices.wants_trial ? "true" : "false", privacy_query(choices));
    free(robot);
    if (json_field(answer, "notice") != NULL) {
        char *notice = text_copy(json_text_at(answer, "notice"));
        text_blank_controls(notice);
        fprintf(stderr, "%s\n", notice);
        free(notice);
    }
    bool is_build = json_field(answer, "errors") != NULL;
    answer = is_build ? await_build(server, answer, why) : answer;
    return choices.is_public ? remote_publish(server, answer, why) : answer;
}

/* A team file may name members that only the server has, so it is sent as it is if need be. */
static json_t *upload_team_file(rest_client *server, const char *path, upload_choices choices,
                                failure *why) {
    buffer content = {0};
    char *name = http_escape(text_file_name(path));
    json_t *bot =
        file_read(path, PROPERTIES_MAX_BYTES, &content, why)
            ? rest_post_file(server, buffer_bytes(&content), why, "bots?file=%s&trial=%s%s", name,
                             choices.wants_trial ? "true" : "false", privacy_query(choices))
            : NULL;
    free(name);
    buffer_free(&content);
    return choices.is_public ? remote_publish(server, bot, why) : bot;
}

json_t *remote_upload_argument(rest_client *server, const bot_sources *sources,
                               const char *argument, upload_choices choices, failure *why) {
    submission found;
    json_t *bot = NULL;
    if (bot_read_file_argument(sources, argument, &found, why)) {
        bot = remote_upload(server, &found, choices, why);
    } else if (why->code == CODE_MEMBER_MISSING && text_has_extension(argument, ".team")) {
        bot = upload_team_file(server, argument, choices, why);
    }
    submission_free(&found);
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
    const char *holder = json_string_value(json_field(bot, "name_holder"));
    if (holder != NULL && !text_equal(holder, json_text_at(bot, "owner"))) {
        fprintf(out, "  In public, that name belongs to %s.\n", holder);
    }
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

/* JSON's null if no folder has it, so that the name stands for a bot on the server. */
static json_t *upload_from_folders(rest_client *server, const bot_sources *sources,
                                   const char *argument, upload_choices choices, failure *why) {
    char *text = text_copy(argument);
    bot_reference wanted = bot_reference_parse(text);
    submission found = {0};
    json_t *bot = json_null();
    if (bot_is_in_folders(sources, wanted)) {
        bot = bot_read_named(sources, wanted, &found, why)
                  ? remote_upload(server, &found, choices, why)
                  : NULL;
    }
    submission_free(&found);
    free(text);
    return bot;
}

json_t *remote_bot_ref(rest_client *server, const bot_sources *sources, const char *argument,
                       upload_choices choices, failure *why) {
    int64_t id = 0;
    if (text_to_integer(argument, &id)) {
        return json_integer(id);
    }
    /* It gets a trial too, since nothing else would keep it from entering a ladder if it is broken.
     */
    choices.is_private_if_new = choices.wants_trial = true;
    json_t *bot = bot_file_is_meant(argument)
                      ? remote_upload_argument(server, sources, argument, choices, why)
                      : upload_from_folders(server, sources, argument, choices, why);
    if (json_is_null(bot)) {
        failure_set(why, FAILURE_INVALID, "a bot's name must be UTF-8 text");
        return json_string(argument);
    }
    if (bot != NULL) {
        remote_print_audience(stderr, bot);
    }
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

json_t *remote_await_trial(rest_client *server, json_t *bot, failure *why) {
    long long id = json_integer_at(bot, "id");
    const json_t *trial = json_field(bot, "trial");
    if (trial == NULL) {
        return bot;
    }
    json_t *match = json_pack("{sO sO}", "id", json_field(trial, "match_id"), "state",
                              json_field(trial, "state"));
    json_decref(bot);
    match = remote_await(server, "matches", match, NULL, why);
    bot = match == NULL ? NULL : rest_get(server, why, "bots/%lld", id);
    json_decref(match);
    return bot;
}

bool remote_is_sealed(rest_client *server, const char *tournament, bool *is_sealed, failure *why) {
    char *slug = tournament == NULL ? NULL : http_escape(tournament);
    json_t *found = slug == NULL ? json_null() : rest_get(server, why, "tournaments/%s", slug);
    *is_sealed = json_is_true(json_field(found, "sealed"));
    bool good = found != NULL;
    json_decref(found);
    free(slug);
    return good;
}
