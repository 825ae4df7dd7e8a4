#include "cli/options.h"

#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

/* What getopt_long returns for a row of the table: past every character. */
enum { FIRST_OPTION_CODE = 256 };

static void print_help_row(const char *name, const char *value_name, const char *help) {
    char *label = text_format("--%s %s", name, value_name == NULL ? "" : value_name);
    printf("  %-22s %s\n", label, help);
    free(label);
}

static void print_help(const command_syntax *syntax) {
    printf("Usage: tankard %s [OPTIONS]", syntax->name);
    if (syntax->operands != NULL) {
        printf(" %s", syntax->operands);
    }
    printf("\n\n%s\n\nOptions:\n", syntax->description);
    for (size_t i = 0; i < syntax->option_count; i++) {
        const command_option *option = &syntax->options[i];
        print_help_row(option->name, option->value_name, option->help);
    }
    print_help_row("help", NULL, "Show this help");
    if (syntax->reads_environment) {
        puts("\nEach --some-option can also be set in the environment, as TANKARD_SOME_OPTION.");
    }
}

static bool store_switch(const command_option *option, const char *value, failure *why) {
    *option->enabled = value == NULL || text_equal(value, "1") || text_equal(value, "true");
    return *option->enabled || text_equal(value, "0") || text_equal(value, "false") ||
           FAIL(why, FAILURE_INVALID, "expected 1, true, 0 or false, not \"%s\"", value);
}

static bool store_integer(const command_option *option, const char *value, failure *why) {
    int64_t number = 0;
    if (!text_to_integer(value, &number) || number < option->low || number > option->high) {
        return FAIL(why, FAILURE_INVALID, "expected a whole number from %d to %d, not \"%s\"",
                    option->low, option->high, value);
    }
    *option->integer = (int)number;
    return true;
}

static bool store(const command_option *option, const char *value, failure *why) {
    if (option->enabled != NULL) {
        return store_switch(option, value, why);
    }
    if (option->integer != NULL) {
        return store_integer(option, value, why);
    }
    if (option->text != NULL) {
        *option->text = value;
        return value[0] != '\0' || FAIL(why, FAILURE_INVALID, "the value is empty");
    }
    return option->parse(value, option->target, why);
}

/* An empty variable counts as unset, as in a Compose file that passes on what it was not given. */
static bool read_environment(const command_option *option, failure *why) {
    char *variable = text_format("TANKARD_%s", option->name);
    for (char *c = variable; *c != '\0'; c++) {
        *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
    }
    const char *value = getenv(variable);
    bool stored = value == NULL || value[0] == '\0' || store(option, value, why);
    if (!stored) {
        failure_prefix(why, "%s", variable);
    }
    free(variable);
    return stored;
}

static struct option *getopt_table(const command_syntax *syntax) {
    struct option *table = memory_new(syntax->option_count + 2, sizeof *table);
    for (size_t i = 0; i < syntax->option_count; i++) {
        const command_option *option = &syntax->options[i];
        table[i] = (struct option){
            .name = option->name,
            .has_arg = option->enabled != NULL ? no_argument : required_argument,
            .val = FIRST_OPTION_CODE + (int)i,
        };
    }
    table[syntax->option_count] = (struct option){.name = "help", .val = 'h'};
    return table;
}

/* `code` is what getopt_long made of `word`. */
static bool refuse_flag(const command_syntax *syntax, int code, const char *word, failure *why) {
    if (optopt >= FIRST_OPTION_CODE) {
        return FAIL(why, FAILURE_INVALID, "--%s %s",
                    syntax->options[optopt - FIRST_OPTION_CODE].name,
                    code == ':' ? "needs a value" : "takes no value");
    }
    if (optopt != 0) {
        return FAIL(why, FAILURE_INVALID, "unknown option -%c", optopt);
    }
    return FAIL(why, FAILURE_INVALID, "unknown option %.*s", (int)strcspn(word, "="), word);
}

static bool read_flags(const command_syntax *syntax, int argc, char **argv, bool *given,
                       bool *wants_help, failure *why) {
    struct option *table = getopt_table(syntax);
    bool good = true;
    optind = 0; /* makes glibc start afresh */
    for (int code = 0; good && (code = getopt_long(argc, argv, ":h", table, NULL)) != -1;) {
        if (code == 'h') {
            *wants_help = true;
        } else if (code < FIRST_OPTION_CODE) {
            good = refuse_flag(syntax, code, argv[optind - 1], why);
        } else {
            const command_option *option = &syntax->options[code - FIRST_OPTION_CODE];
            given[code - FIRST_OPTION_CODE] = true;
            good = store(option, optarg, why);
            if (!good) {
                failure_prefix(why, "--%s", option->name);
            }
        }
    }
    free(table);
    return good;
}

command_line options_parse(const command_syntax *syntax, int argc, char **argv) {
    failure why;
    bool wants_help = false;
    bool *given = memory_new(syntax->option_count, sizeof *given);
    bool good = read_flags(syntax, argc, argv, given, &wants_help, &why);
    for (size_t i = 0; good && syntax->reads_environment && i < syntax->option_count; i++) {
        good = given[i] || read_environment(&syntax->options[i], &why);
    }
    free(given);
    if (good && syntax->operands == NULL && optind < argc) {
        good = FAIL(&why, FAILURE_INVALID, "unexpected argument \"%s\"", argv[optind]);
    }
    if (wants_help) {
        print_help(syntax);
        return (command_line){.exit_status = EXIT_DONE};
    }
    if (!good) {
        fprintf(stderr, "tankard: %s\nTry \"tankard %s --help\".\n", why.message, syntax->name);
        return (command_line){.exit_status = EXIT_BAD_INPUT};
    }
    return (command_line){
        .proceed = true, .operand_count = argc - optind, .operands = argv + optind};
}

int command_fail(const failure *why) {
    fprintf(stderr, "tankard: %s\n", why->message);
    return failure_is_users(why) ? EXIT_BAD_INPUT : EXIT_FAILED;
}

void command_print_json(json_t *value) {
    buffer text = {0};
    json_append_new(&text, value, JSON_INDENT(2));
    puts(buffer_text(&text));
    buffer_free(&text);
}
