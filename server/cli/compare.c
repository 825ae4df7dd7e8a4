/* `tankard compare`: finds out whether one bot is better than another, here or on a server. */
#include <math.h>
#include <stdlib.h>

#include "cli/commands.h"
#include "cli/compare_report.h"
#include "cli/workbench_setup.h"
#include "rating/comparison.h"
#include "workbench/comparison_run.h"

typedef struct {
    order_flags order;
    workbench_flags local;
    double margin, confidence; /* NaN for the usual */
    int max_pairs;
    const char *markdown_path;
} compare_flags;

/* json_real() makes NULL of NaN, and the asterisks leave a NULL out. */
static json_t *test_fields(const compare_flags *flags) {
    return json_pack("{so* so* so}", "margin", json_real(flags->margin), "confidence",
                     json_real(flags->confidence), "max_pairs", json_id(flags->max_pairs));
}

static bool is_local(const compare_flags *flags, command_line line) {
    const char *url = flags->order.url != NULL ? flags->order.url : getenv("TANKARD_URL");
    return (url == NULL || url[0] == '\0') && flags->order.against_ladder == NULL &&
           bot_file_is_meant(line.operands[0]) && bot_file_is_meant(line.operands[1]);
}

static json_t *compare_here(compare_flags *flags, command_line line, failure *why) {
    workbench_setup setup;
    sequential_test test;
    json_t *fields = test_fields(flags);
    bool is_ready = workbench_read(&setup, &flags->order, line.operands, 2, why) &&
                    (!submission_is_same(&setup.bots.items[0], &setup.bots.items[1]) ||
                     FAIL(why, FAILURE_INVALID, "%s and %s are the same bot, with the same content",
                          line.operands[0], line.operands[1])) &&
                    comparison_read_test(fields, setup.opponents.count, &test, why) &&
                    workbench_open(&setup, &flags->local, why);
    json_t *report = is_ready ? comparison_run(&setup.bench, setup.bots.items, test, why) : NULL;
    json_decref(fields);
    workbench_free(&setup);
    return report;
}

static json_t *begin(rest_client *server, const compare_flags *flags, command_line line,
                     failure *why) {
    json_t *request = order_request(server, &flags->order, line, why);
    if (request == NULL) {
        return NULL;
    }
    const json_t *bots = json_field(request, "bots");
    json_object_set(request, "candidate", json_array_get(bots, 0));
    json_object_set(request, "baseline", json_array_get(bots, 1));
    json_object_update_new(request, test_fields(flags));
    json_object_del(request, "bots");
    return rest_post(server, request, why, "comparisons");
}

static void show_progress(const json_t *report) {
    char *interval = comparison_describe_interval(report);
    fputs(interval, stderr);
    free(interval);
}

static json_t *compare_on_server(const compare_flags *flags, command_line line, failure *why) {
    rest_client server = rest_open(flags->order.url);
    json_t *report = begin(&server, flags, line, why);
    if (report != NULL) {
        long long id = json_integer_at(report, "id");
        fprintf(stderr, "Comparing, at %s/batches/%lld\n", server.url, id);
        report = remote_await(&server, "comparisons", report, show_progress, why);
        if (report != NULL && json_field(report, "verdict") == NULL) {
            failure_set(why, FAILURE_SYSTEM,
                        "the comparison ended as %s, with no verdict; see %s/batches/%lld",
                        json_text_at(report, "state"), server.url, id);
            json_decref(report);
            report = NULL;
        }
    }
    rest_close(&server);
    return report;
}

/* A CI service reads the very file that it named, so that is written in place. */
static bool write_markdown(FILE *out, const char *path, const json_t *report, failure *why) {
    buffer text = {0};
    compare_append_markdown(&text, report);
    bool good = fputs(buffer_text(&text), out) >= 0 && fflush(out) == 0;
    buffer_free(&text);
    return good || FAIL_ERRNO(why, "cannot write %s", path);
}

static int conclude(compare_flags *flags, command_line line, FILE *markdown) {
    failure why;
    json_t *report = is_local(flags, line) ? compare_here(flags, line, &why)
                                           : compare_on_server(flags, line, &why);
    if (report == NULL) {
        return command_fail(&why);
    }
    if (flags->order.json) {
        command_print_json(json_incref(report));
    } else {
        compare_print(report);
    }
    int status = markdown == NULL || write_markdown(markdown, flags->markdown_path, report, &why)
                     ? compare_exit_status(report)
                     : command_fail(&why);
    json_decref(report);
    return status;
}

static int compare(compare_flags *flags, command_line line) {
    failure why;
    bot_sources_take_helpers(&flags->order.sources, &line);
    if (line.operand_count != 2 || !order_has_opponents(&flags->order)) {
        failure_set(&why, FAILURE_INVALID, "name two bots, and their opponents with --against");
        return command_fail(&why);
    }
    if (flags->markdown_path == NULL) {
        return conclude(flags, line, NULL);
    }
    FILE *markdown = fopen(flags->markdown_path, "we");
    if (markdown == NULL) {
        failure_set_errno(&why, "cannot write %s", flags->markdown_path);
        why.kind = FAILURE_INVALID;
        return command_fail(&why);
    }
    int status = conclude(flags, line, markdown);
    fclose(markdown);
    return status;
}

int compare_command(int argc, char **argv) {
    compare_flags flags = {order_no_flags(), USUAL_WORKBENCH_FLAGS, NAN, .confidence = NAN};
    const command_option options[] = {
        ORDER_OPTIONS(flags.order),
        {"markdown", "FILE", "Write a summary there too, for a CI job",
         .text = &flags.markdown_path},
        {"margin", "POINTS", "A smaller difference is no real one (1)", .parse = flag_number,
         .target = &flags.margin},
        {"confidence", "LEVEL", "Of the interval (0.95)", .parse = flag_number,
         .target = &flags.confidence},
        {"max-pairs", "N", "Give up after so many pairs of matches (1000)",
         .integer = &flags.max_pairs, .low = 1, .high = INT32_MAX},
        SERVER_ORDER_OPTIONS(flags.order),
        WORKBENCH_OPTIONS(flags.local),
    };
    const command_syntax syntax = {
        .name = "compare",
        .operands = "NEW OLD",
        .description =
            "Plays two bots against the same opponents on the same seeds, until a sequential\n"
            "test has a verdict. If both are files or folders and no server is named, they play\n"
            "here. On a server each is a name, \"name version\", an id, or a file to upload.\n"
            "Exit status: 0 NEW is better or no different, 3 it is worse, 4 no verdict was\n"
            "reached. " TOKEN_HELP,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    command_line line = options_parse(&syntax, argc, argv);
    int status = line.proceed ? compare(&flags, line) : line.exit_status;
    order_flags_free(&flags.order);
    return status;
}
