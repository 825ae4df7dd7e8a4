/* `tankard upload`: sends bots to a server, tells what their trials found, and enters them. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/remote.h"
#include "play/settings.h"

typedef struct {
    const char *url, *ladder, *tournament;
    bot_sources sources;
    bool is_private, is_public, no_trial, force, json;
    bool is_sealed; /* the tournament is */
} upload_flags;

static void print_indented(const char *text) {
    char *copy = text_copy(text);
    for (char *rest = copy; rest != NULL && rest[0] != '\0';) {
        char *line = strsep(&rest, "\n");
        text_blank_controls(line);
        printf("    %s\n", line);
    }
    free(copy);
}

static const char *describe_outcome(const char *outcome) {
    return text_equal(outcome, "never_acted") ? "never acted" : outcome;
}

static void print_trial(const json_t *bot) {
    const json_t *trial = json_field(bot, "trial");
    if (json_field(trial, "outcome") == NULL) {
        return;
    }
    bool is_classic = text_equal(json_text_at(bot, "kind"), "classic");
    printf("  Trial: %s, %lld skipped turns, %s rules%s\n",
           describe_outcome(json_text_at(trial, "outcome")),
           (long long)json_integer_at(trial, "skipped_turns"),
           rule_set_name(is_classic ? RULES_CLASSIC : RULES_TANK_ROYALE),
           json_is_true(json_field(trial, "threw")) ? ". It threw:" : "");
    print_indented(json_text_at(trial, "stack_trace"));
    print_indented(json_text_at(trial, "notes"));
}

/* What it says goes to standard error under --json, since the author must still be told. */
static FILE *output_for(const upload_flags *flags) {
    return flags->json ? stderr : stdout;
}

/*
 * `compare` leaves a new version private, and a script then enters it. So an entry publishes a
 * version of a bot that is in public already. A bot that nobody has seen needs --public.
 */
static bool decide_to_publish(rest_client *server, const upload_flags *flags, const json_t *bot,
                              bool *publishes, failure *why) {
    *publishes = false;
    if (flags->is_private || !json_is_true(json_field(bot, "private"))) {
        return true;
    }
    char *name = http_escape(json_text_at(bot, "name"));
    json_t *versions =
        rest_list(server, why, "bots?name=%s&owner=%s", name, json_text_at(bot, "owner"));
    bool good = versions != NULL;
    for (size_t i = 0; i < json_array_size(versions); i++) {
        *publishes =
            *publishes || json_is_false(json_field(json_array_get(versions, i), "private"));
    }
    json_decref(versions);
    free(name);
    return good;
}

static bool enter(rest_client *server, const upload_flags *flags, json_t *bot, const char *kind,
                  const char *slug, failure *why) {
    if (slug == NULL) {
        return true;
    }
    bool publishes = false;
    bool is_sealed = flags->is_sealed && slug == flags->tournament;
    if (!is_sealed && !decide_to_publish(server, flags, bot, &publishes, why)) {
        return false;
    }
    char *escaped = http_escape(slug);
    json_t *request = json_pack("{sO sb sb}", "bot", json_field(bot, "id"), "force", flags->force,
                                "publish", publishes);
    json_t *entry = rest_post(server, request, why, "%s/%s/entries", kind, escaped);
    bool entered = entry != NULL;
    if (entered) {
        fprintf(output_for(flags), "  Entered in %s%s. %s\n", slug,
                publishes ? ", and so public: everyone can see it" : "",
                json_text_at(entry, "notice"));
    }
    if (entered && !is_sealed) {
        json_object_set_new(bot, "private", json_false());
    }
    json_decref(entry);
    free(escaped);
    return entered;
}

static bool check_trial(const upload_flags *flags, const json_t *bot, failure *why) {
    const char *outcome = json_string_value(json_field(json_field(bot, "trial"), "outcome"));
    bool would_enter = flags->ladder != NULL || flags->tournament != NULL;
    return outcome == NULL || text_equal(outcome, "ok") ||
           FAIL(why, FAILURE_SYSTEM, "%s %s in its trial%s", json_text_at(bot, "name"),
                describe_outcome(outcome),
                would_enter ? ", so this command has not entered it; --force passes over that"
                            : "");
}

static bool upload_one(rest_client *server, const upload_flags *flags, const char *argument,
                       failure *why) {
    upload_choices choices = {flags->is_private, flags->is_public, flags->is_sealed,
                              !flags->no_trial};
    json_t *bot = remote_upload_argument(server, &flags->sources, argument, choices, why);
    if (bot != NULL) {
        remote_print_audience(output_for(flags), bot);
    }
    bot = flags->no_trial ? bot : remote_await_trial(server, bot, why);
    if (bot == NULL) {
        return false;
    }
    if (!flags->json) {
        print_trial(bot);
    }
    bool good = (flags->no_trial || flags->force || check_trial(flags, bot, why)) &&
                enter(server, flags, bot, "ladders", flags->ladder, why) &&
                enter(server, flags, bot, "tournaments", flags->tournament, why);
    if (flags->json) {
        command_print_json(json_incref(bot));
    }
    json_decref(bot);
    return good;
}

int upload_command(int argc, char **argv) {
    upload_flags flags = {0};
    const command_option options[] = {
        {"ladder", "SLUG", "Enter it there, in place of its other versions", .text = &flags.ladder},
        {"tournament", "SLUG", "Enter it there", .text = &flags.tournament},
        {"private", NULL, "Show it to nobody else", .enabled = &flags.is_private},
        {"public", NULL, "Show it to everyone", .enabled = &flags.is_public},
        {"force", NULL, "Enter it even if its trial fails", .enabled = &flags.force},
        {"no-trial", NULL, "Do not play a trial, nor wait for one", .enabled = &flags.no_trial},
        {"json", NULL, "Print each bot as JSON", .enabled = &flags.json},
        URL_OPTION(flags.url),
    };
    const command_syntax syntax = {
        .name = "upload",
        .operands = "FILE...",
        .description =
            "Uploads Java files, jars, team files, or projects as folders or zips. It waits\n"
            "for each bot's build and its trial. Write FILE:NAME to choose among several bots.\n"
            "A new version is as private as the last one.\n"
            "What you upload for a sealed tournament stays private. Other entries are public:\n"
            "to enter a bot that has no public version, add --public.\n" TOKEN_HELP,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    command_line line = options_parse(&syntax, argc, argv);
    if (!line.proceed) {
        return line.exit_status;
    }
    failure why;
    if (line.operand_count == 0) {
        failure_set(&why, FAILURE_INVALID, "name at least one file to upload");
        return command_fail(&why);
    }
    if (!remote_check_privacy(flags.is_private, flags.is_public, &why)) {
        return command_fail(&why);
    }
    bot_sources_take_helpers(&flags.sources, &line);
    rest_client server = rest_open(flags.url);
    bool is_ready = remote_is_sealed(&server, flags.tournament, &flags.is_sealed, &why);
    int status = is_ready ? EXIT_DONE : command_fail(&why);
    for (int i = 0; is_ready && i < line.operand_count; i++) {
        if (!upload_one(&server, &flags, line.operands[i], &why)) {
            fflush(stdout);
            status = command_fail(&why);
        }
    }
    rest_close(&server);
    bot_sources_free(&flags.sources);
    return status;
}
