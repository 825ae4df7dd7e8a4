/* `tankard claim`: asks a server's admins for an imported name or package. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/remote.h"

static void print_claim(const json_t *claim) {
    const json_t *names = json_field(claim, "names");
    const char *package = json_string_value(json_field(claim, "package"));
    buffer line = {0};
    buffer_printf(&line, "Claim %lld, %s: %s%s", (long long)json_integer_at(claim, "id"),
                  json_text_at(claim, "state"),
                  package == NULL ? json_text_at(claim, "name") : package,
                  package == NULL ? "" : ".*");
    for (size_t i = 0; package != NULL && i < json_array_size(names); i++) {
        buffer_printf(&line, "%s%s%s", i == 0 ? " (" : ", ",
                      json_string_value(json_array_get(names, i)),
                      i + 1 == json_array_size(names) ? ")" : "");
    }
    text_blank_controls(buffer_text(&line));
    puts(buffer_text(&line));
    buffer_free(&line);
}

static bool list_claims(rest_client *server, failure *why) {
    json_t *claims = rest_list(server, why, "claims?");
    for (size_t i = 0; i < json_array_size(claims); i++) {
        print_claim(json_array_get(claims, i));
    }
    bool good = claims != NULL;
    if (good && json_array_size(claims) == 0) {
        puts("There are no claims.");
    }
    json_decref(claims);
    return good;
}

static bool add_claim(rest_client *server, const char *wanted, const char *note, failure *why) {
    bool is_package = text_ends_with(wanted, ".*");
    json_t *body = json_pack("{ss% ss*}", is_package ? "package" : "name", wanted,
                             strlen(wanted) - (is_package ? 2 : 0), "note", note);
    if (body == NULL) {
        return FAIL(why, FAILURE_INVALID, "the name and the note must be UTF-8 text");
    }
    json_t *claim = rest_post(server, body, why, "claims");
    bool good = claim != NULL;
    if (good) {
        print_claim(claim);
    }
    json_decref(claim);
    return good;
}

int claim_command(int argc, char **argv) {
    const char *url = NULL;
    const char *note = NULL;
    const command_option options[] = {
        {"note", "TEXT", "Tells the admin how to check that it is yours", .text = &note},
        URL_OPTION(url),
    };
    const command_syntax syntax = {
        .name = "claim",
        .operands = "[NAME|PACKAGE.*]...",
        .description =
            "Asks the admins for a bot's name that was imported, or for all such names in\n"
            "a package. With no name, it lists your claims.\n" TOKEN_HELP,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    command_line line = options_parse(&syntax, argc, argv);
    if (!line.proceed) {
        return line.exit_status;
    }
    failure why;
    rest_client server = rest_open(url);
    bool good = line.operand_count > 0 || list_claims(&server, &why);
    for (int i = 0; good && i < line.operand_count; i++) {
        good = add_claim(&server, line.operands[i], note, &why);
    }
    rest_close(&server);
    return good ? EXIT_DONE : command_fail(&why);
}
