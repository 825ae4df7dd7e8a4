/* `tankard compare`: has a server find out whether one bot is better than another. */
#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/order_flags.h"

enum { EXIT_WORSE = 3, EXIT_INCONCLUSIVE = 4, MOVERS_SHOWN = 5 };

typedef struct {
    order_flags order;
    double margin, confidence; /* NaN leaves it to the server */
    int max_pairs;
} compare_flags;

static double number_at(const json_t *object, const char *field) {
    return json_number_value(json_field(object, field));
}

static void print_interval(FILE *out, const json_t *comparison) {
    fprintf(out, "%+.2f points", number_at(comparison, "difference"));
    if (json_field(comparison, "low") != NULL) {
        fprintf(out, ", %g%% interval %+.2f to %+.2f", 100 * number_at(comparison, "confidence"),
                number_at(comparison, "low"), number_at(comparison, "high"));
    }
    fprintf(out, ", after %lld pairs of matches", (long long)json_integer_at(comparison, "pairs"));
}

static void show_progress(const json_t *comparison) {
    print_interval(stderr, comparison);
}

static void print_movers(const json_t *movers) {
    printf("\nOpponents that moved most:\n%8s %8s %8s %6s  %s\n", "Change", "New", "Old", "Pairs",
           "Opponent");
    for (size_t i = 0; i < json_array_size(movers) && i < MOVERS_SHOWN; i++) {
        const json_t *row = json_array_get(movers, i);
        char *label = remote_label(row);
        printf("%+8.2f %8.2f %8.2f %6lld  %s\n", number_at(row, "difference"),
               number_at(row, "aps"), number_at(row, "baseline_aps"),
               (long long)json_integer_at(row, "pairs"), label);
        free(label);
    }
}

static const struct {
    const char *name, *wording;
    int exit_status;
} VERDICTS[] = {
    {"better", "is better than", EXIT_DONE},
    {"same", "shows no real difference from", EXIT_DONE},
    {"worse", "is worse than", EXIT_WORSE},
    {"inconclusive", "could not be told from", EXIT_INCONCLUSIVE},
};

static int conclude(json_t *comparison, bool as_json) {
    size_t found = 0;
    while (found + 1 < COUNT_OF(VERDICTS) &&
           !text_equal(VERDICTS[found].name, json_text_at(comparison, "verdict"))) {
        found++;
    }
    if (as_json) {
        command_print_json(json_incref(comparison));
        return VERDICTS[found].exit_status;
    }
    char *candidate = remote_label(json_field(comparison, "candidate"));
    char *baseline = remote_label(json_field(comparison, "baseline"));
    printf("%s %s %s:\n", candidate, VERDICTS[found].wording, baseline);
    print_interval(stdout, comparison);
    puts(".");
    print_movers(json_field(comparison, "movers"));
    order_print_settings(json_field(comparison, "batch"));
    free(candidate);
    free(baseline);
    return VERDICTS[found].exit_status;
}

static json_t *begin(rest_client *server, const compare_flags *flags, command_line line,
                     failure *why) {
    if (line.operand_count != 2 || !order_has_opponents(&flags->order)) {
        failure_set(why, FAILURE_INVALID, "name two bots, and their opponents with --against");
        return NULL;
    }
    json_t *request = order_request(server, &flags->order, line, why);
    if (request == NULL) {
        return NULL;
    }
    const json_t *bots = json_field(request, "bots");
    /* json_real() makes NULL of NaN, and the asterisks leave a NULL out. */
    json_object_update_new(
        request,
        json_pack("{sO sO so* so* so}", "candidate", json_array_get(bots, 0), "baseline",
                  json_array_get(bots, 1), "margin", json_real(flags->margin), "confidence",
                  json_real(flags->confidence), "max_pairs", json_id(flags->max_pairs)));
    json_object_del(request, "bots");
    return rest_post(server, request, why, "comparisons");
}

static int compare(rest_client *server, const compare_flags *flags, command_line line) {
    failure why;
    json_t *comparison = begin(server, flags, line, &why);
    if (comparison != NULL) {
        fprintf(stderr, "Comparing, at %s/api/v1/comparisons/%lld\n", server->url,
                (long long)json_integer_at(comparison, "id"));
        comparison = remote_await(server, "comparisons", comparison, show_progress, &why);
    }
    bool has_verdict = comparison != NULL &&
                       (json_field(comparison, "verdict") != NULL ||
                        FAIL(&why, FAILURE_SYSTEM, "the comparison ended as %s, with no verdict",
                             json_text_at(comparison, "state")));
    int status = has_verdict ? conclude(comparison, flags->order.json) : command_fail(&why);
    json_decref(comparison);
    return status;
}

int compare_command(int argc, char **argv) {
    compare_flags flags = {.order = order_no_flags(), .margin = NAN, .confidence = NAN};
    const command_option options[] = {
        ORDER_OPTIONS(flags.order),
        {"margin", "POINTS", "A smaller difference is no real one (1)", .parse = flag_number,
         .target = &flags.margin},
        {"confidence", "LEVEL", "Of the interval (0.95)", .parse = flag_number,
         .target = &flags.confidence},
        {"max-pairs", "N", "Give up after so many pairs of matches (1000)",
         .integer = &flags.max_pairs, .low = 1, .high = INT32_MAX},
    };
    const command_syntax syntax = {
        .name = "compare",
        .operands = "NEW OLD",
        .description =
            "Plays two bots against the same opponents on the same seeds, until a sequential\n"
            "test has a verdict. Each is a name, \"name version\", an id, or a file to upload.\n"
            "Exit status: 0 NEW is better or no different, 3 it is worse, 4 no verdict was\n"
            "reached. " TOKEN_HELP,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    command_line line = options_parse(&syntax, argc, argv);
    int status = line.exit_status;
    if (line.proceed) {
        bot_sources_take_helpers(&flags.order.sources, &line);
        rest_client server = rest_open(flags.order.url);
        status = compare(&server, &flags, line);
        rest_close(&server);
    }
    order_flags_free(&flags.order);
    return status;
}
