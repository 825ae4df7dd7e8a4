/* `tankard import`: moves a participants list or a folder of hand-ins to a server. */
#include "cli/import.h"

#include <stdlib.h>

#include "base/files.h"
#include "base/text.h"
#include "cli/commands.h"

static bool read_list(import_run *run, const char *source, participant_list *list, failure *why) {
    buffer content = {0};
    bool is_link = text_starts_with(source, "http://") || text_starts_with(source, "https://");
    bool good = is_link ? http_download(run->web, source, PARTICIPANTS_MAX_BYTES, &content, why)
                        : file_read(source, PARTICIPANTS_MAX_BYTES, &content, why);
    *list = participants_parse(good ? buffer_bytes(&content) : bytes_of_text(""));
    buffer_free(&content);
    bool has_entry = false;
    for (size_t i = 0; i < list->count; i++) {
        has_entry = has_entry || list->items[i].fault == NULL;
    }
    return good && (has_entry || FAIL(why, FAILURE_INVALID,
                                      "%s has no line of the form NAME VERSION,URL", source));
}

/* Before any download: it must know the token, and have the ladder and the tournament. */
static bool check_server(import_run *run, failure *why) {
    json_t *answer = rest_get(&run->server, why, "tokens?limit=1");
    if (answer != NULL && run->ladder != NULL) {
        json_decref(answer);
        answer = rest_get(&run->server, why, "%s", run->ladder_path);
    }
    bool good =
        answer != NULL && remote_is_sealed(&run->server, run->tournament, &run->is_sealed, why);
    json_decref(answer);
    return good;
}

static bool learn_account(import_run *run, failure *why) {
    json_t *session = rest_get(&run->server, why, "session");
    if (session != NULL) {
        run->account = text_copy(json_text_at(json_field(session, "account"), "name"));
    }
    json_decref(session);
    return run->account != NULL;
}

static bool import_history(import_run *run, failure *why) {
    return (run->dry_run || check_server(run, why)) && import_literumble(run, why) &&
           (json_array_size(run->loaded_ids) == 0 || import_retire_others(run, why));
}

static bool import(import_run *run, const char *source, failure *why) {
    participant_list list = {0};
    bool good = (run->dry_run || (check_server(run, why) && learn_account(run, why))) &&
                (file_is_folder(source)
                     ? import_folder(run, source, why)
                     : read_list(run, source, &list, why) && import_list(run, &list, why));
    participants_free(&list);
    if (good && !run->dry_run) {
        printf("Loaded %zu, failed %zu.\n", json_array_size(run->loaded_ids),
               json_array_size(run->failed));
    }
    return good && (run->dry_run || run->ladder == NULL || import_retire_others(run, why));
}

static char *path_of(const char *kind, const char *slug) {
    char *escaped = http_escape(slug == NULL ? "" : slug);
    char *path = text_format("%s/%s", kind, escaped);
    free(escaped);
    return path;
}

static int run_import(import_run *run, const char *source) {
    run->server = rest_open(run->url);
    run->web = http_open();
    run->ladder_path = path_of("ladders", run->ladder);
    run->tournament_path = path_of("tournaments", run->tournament);
    run->loaded_ids = json_array();
    run->failed = json_array();
    failure why;
    bool good = source == NULL ? import_history(run, &why) : import(run, source, &why);
    int status = good ? EXIT_DONE : command_fail(&why);
    if (status == EXIT_DONE && json_array_size(run->failed) > 0) {
        status = EXIT_FAILED;
    }
    json_decref(run->failed);
    json_decref(run->loaded_ids);
    free(run->account);
    free(run->ladder_path);
    free(run->tournament_path);
    http_close(run->web);
    rest_close(&run->server);
    return status;
}

static const char *find_fault(const import_run *run, int operand_count) {
    if (run->ladder == NULL && (run->retire || run->literumble != NULL)) {
        return run->retire ? "--retire needs --ladder" : "--literumble needs --ladder";
    }
    if (run->literumble == NULL && run->game != NULL) {
        return "--game needs --literumble";
    }
    if (run->literumble == NULL) {
        return operand_count == 1 ? NULL : "name one list or folder";
    }
    return operand_count > 0 || run->tournament != NULL || run->jars != NULL
               ? "--literumble brings no jars; import the participants list in a run of its own"
               : NULL;
}

int import_command(int argc, char **argv) {
    import_run run = {0};
    const command_option options[] = {
        {"ladder", "SLUG", "Enter the bots there", .text = &run.ladder},
        {"tournament", "SLUG", "Enter the bots there", .text = &run.tournament},
        {"jars", "DIR", "Take a listed jar from this folder, if it is there", .text = &run.jars},
        {"literumble", "URL|DIR", "Import a LiteRumble's pairings, or its saved answers",
         .text = &run.literumble},
        {"game", "NAME", "Which of its games (the URL's, or the ladder's slug)", .text = &run.game},
        {"retire", NULL, "Retire the ladder's other bots, without asking", .enabled = &run.retire},
        {"force", NULL, "Enter a bot even if it has failed a trial", .enabled = &run.force},
        {"public", NULL, "Publish the bots that are private, or whose last version is",
         .enabled = &run.is_public},
        {"dry-run", NULL, "Only show what the list or the folder holds", .enabled = &run.dry_run},
        URL_OPTION(run.url),
    };
    const command_syntax syntax = {
        .name = "import",
        .operands = "[LIST|URL|DIR]",
        .description =
            "Uploads the bots of a RoboRumble participants list, or a folder of hand-ins:\n"
            "Java files, jars, zips and project folders. It names each entry that is bad or\n"
            "holds no bot, loads the rest, and then exits with 1. It is safe to run again.\n"
            "With --literumble it moves a ladder's history instead.\n" TOKEN_HELP,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    command_line line = options_parse(&syntax, argc, argv);
    if (!line.proceed) {
        return line.exit_status;
    }
    const char *fault = find_fault(&run, line.operand_count);
    if (fault != NULL) {
        failure why;
        failure_set(&why, FAILURE_INVALID, "%s", fault);
        return command_fail(&why);
    }
    return run_import(&run, run.literumble == NULL ? line.operands[0] : NULL);
}
