/* `tankard upload`: sends bots to a server, tells what their trials found, and enters them. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/remote.h"

typedef struct {
    const char *url, *ladder, *tournament;
    bool is_private, no_trial, json;
} upload_flags;

static json_t *await_trial(rest_client *server, json_t *bot, failure *why) {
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

static void print_indented(const char *text) {
    char *copy = text_copy(text);
    for (char *rest = copy; rest != NULL && rest[0] != '\0';) {
        char *line = strsep(&rest, "\n");
        text_blank_controls(line);
        printf("    %s\n", line);
    }
    free(copy);
}

static void print_bot(const json_t *bot) {
    const json_t *trial = json_field(bot, "trial");
    char *label = remote_label(bot);
    printf("%s is bot %lld%s.\n", label, (long long)json_integer_at(bot, "id"),
           json_is_true(json_field(bot, "private")) ? ", and private" : "");
    free(label);
    if (json_field(trial, "outcome") != NULL) {
        printf("  Trial: %s, %lld skipped turns%s\n", json_text_at(trial, "outcome"),
               (long long)json_integer_at(trial, "skipped_turns"),
               json_is_true(json_field(trial, "threw")) ? ", and it threw:" : "");
        print_indented(json_text_at(trial, "stack_trace"));
        print_indented(json_text_at(trial, "notes"));
    }
}

/* What it says goes to standard error under --json, since the author must still be told. */
static bool enter(rest_client *server, const json_t *bot, const char *kind, const char *slug,
                  FILE *out, failure *why) {
    if (slug == NULL) {
        return true;
    }
    char *escaped = http_escape(slug);
    json_t *entry = rest_post(server, json_pack("{sO}", "bot", json_field(bot, "id")), why,
                              "%s/%s/entries", kind, escaped);
    bool entered = entry != NULL;
    if (entered) {
        fprintf(out, "  Entered in %s. %s\n", slug, json_text_at(entry, "notice"));
    }
    json_decref(entry);
    free(escaped);
    return entered;
}

static bool check_trial(const json_t *bot, failure *why) {
    const char *outcome = json_string_value(json_field(json_field(bot, "trial"), "outcome"));
    return outcome == NULL || text_equal(outcome, "ok") ||
           FAIL(why, FAILURE_SYSTEM,
                "%s %s in its trial, and was entered nowhere; --no-trial passes over that",
                json_text_at(bot, "name"), outcome);
}

static bool upload_one(rest_client *server, const upload_flags *flags, const char *argument,
                       failure *why) {
    upload_choices choices = {flags->is_private, !flags->no_trial};
    json_t *bot = remote_upload_argument(server, argument, choices, why);
    bot = flags->no_trial ? bot : await_trial(server, bot, why);
    if (bot == NULL) {
        return false;
    }
    if (flags->json) {
        remote_print_json(bot);
    } else {
        print_bot(bot);
    }
    FILE *out = flags->json ? stderr : stdout;
    bool good = (flags->no_trial || check_trial(bot, why)) &&
                enter(server, bot, "ladders", flags->ladder, out, why) &&
                enter(server, bot, "tournaments", flags->tournament, out, why);
    json_decref(bot);
    return good;
}

int upload_command(int argc, char **argv) {
    upload_flags flags = {0};
    const command_option options[] = {
        {"ladder", "SLUG", "Enter it there, in place of its other versions", .text = &flags.ladder},
        {"tournament", "SLUG", "Enter it there", .text = &flags.tournament},
        {"private", NULL, "Show it to nobody else", .enabled = &flags.is_private},
        {"no-trial", NULL, "Do not play a trial, nor wait for one", .enabled = &flags.no_trial},
        {"json", NULL, "Print each bot as JSON", .enabled = &flags.json},
        URL_OPTION(flags.url),
    };
    const command_syntax syntax = {
        .name = "upload",
        .operands = "FILE...",
        .description =
            "Uploads jars, zips or folders, and waits for each bot's trial. Write FILE:NAME\n"
            "to choose among several robots. " TOKEN_HELP,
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
    rest_client server = rest_open(flags.url);
    int status = EXIT_DONE;
    for (int i = 0; i < line.operand_count; i++) {
        if (!upload_one(&server, &flags, line.operands[i], &why)) {
            fflush(stdout);
            status = command_fail(&why);
        }
    }
    rest_close(&server);
    return status;
}
