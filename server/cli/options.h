/* What the subcommands share: flags described by a table, their help, and exit statuses. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/failure.h"
#include "base/json.h"

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_BAD_INPUT = 2 };

/* One flag. Exactly one of `enabled`, `text`, `integer` and `parse` is set. */
typedef struct {
    const char *name;       /* without the dashes */
    const char *value_name; /* such as "DIR", for the help; NULL for a switch */
    const char *help;

    bool *enabled;
    const char **text;
    int *integer;
    int low, high; /* the integer's range, ends included */
    bool (*parse)(const char *value, void *target, failure *why);
    void *target;
} command_option;

typedef struct {
    const char *name;        /* such as "play" */
    const char *operands;    /* such as "BOT BOT...", or NULL if it takes none */
    const char *description; /* for the help, already broken into lines */
    const command_option *options;
    size_t option_count;
    bool reads_environment; /* TANKARD_SOME_FLAG stands in for a missing --some-flag */
} command_syntax;

typedef struct {
    bool proceed;    /* false after --help, or after an error has been printed */
    int exit_status; /* if not */
    int operand_count;
    char **operands;
} command_line;

/* Stores each flag's value where its row points. argv[0] is the subcommand's name. */
command_line options_parse(const command_syntax *syntax, int argc, char **argv);

/* Prints the failure on standard error, and returns the exit status that suits it. */
int command_fail(const failure *why);

/* Prints the value on standard output, and releases it. */
void command_print_json(json_t *value);
