#include "cli/testbed.h"

#include <stdlib.h>

#include "base/csv.h"
#include "cli/commands.h"
#include "cli/stats_table.h"
#include "workbench/testbed_run.h"

enum { USUAL_REPEATS = 3, USUAL_MOST_REPEATS = 500, MAX_REPEATS = 10000 };

typedef void row_printer(const json_t *row, const char *label);

static void print_labelled(row_printer *print, const json_t *row, const char *indent,
                           const char *name) {
    char *label = text_format("%s%s", indent, name);
    text_blank_controls(label);
    print(row, label);
    free(label);
}

static void print_members(row_printer *print, const json_t *report, const char *group) {
    const json_t *opponents = json_field(report, "opponents");
    for (size_t i = 0; i < json_array_size(opponents); i++) {
        const json_t *row = json_array_get(opponents, i);
        if (text_equal(json_text_at(row, "group"), group)) {
            print_labelled(print, row, group[0] == '\0' ? "" : "  ", json_text_at(row, "opponent"));
        }
    }
}

static void print_rows(row_printer *print, const json_t *report) {
    const json_t *groups = json_field(report, "groups");
    print_members(print, report, "");
    for (size_t i = 0; i < json_array_size(groups); i++) {
        const json_t *group = json_array_get(groups, i);
        print_labelled(print, group, "", json_text_at(group, "group"));
        print_members(print, report, json_text_at(group, "group"));
    }
    print(report, "Total");
}

static void print_score(const json_t *row, const char *label) {
    printf("%7.2f ", json_number_at(row, "score"));
    if (json_field(row, "score_ci") == NULL) {
        printf("%8s", "");
    } else {
        printf("± %6.2f", json_number_at(row, "score_ci"));
    }
    printf(" %7lld %6.1f %7.1f  %s", (long long)json_integer_at(row, "matches"),
           json_number_at(json_field(row, "stats"), "hit_rate"),
           json_number_at(json_field(row, "opponent_stats"), "hit_rate"), label);
    long long forfeits = json_integer_at(row, "forfeits");
    if (forfeits > 0) {
        printf(" (%lld with a forfeit)", forfeits);
    }
    putchar('\n');
}

static void print_own_stats(const json_t *row, const char *label) {
    stats_print_row(json_field(row, "stats"), label);
}

static void print_own_ranges(const json_t *row, const char *label) {
    stats_print_ranges(json_field(row, "stats"), label);
}

static void print_table(const json_t *report, bool with_stats) {
    char *bot = remote_label(report);
    printf("%s, by %s\n\n  Score      95%% Matches  Hit %% Their %%  Opponent\n", bot,
           json_text_at(report, "style"));
    free(bot);
    print_rows(print_score, report);
    if (with_stats) {
        stats_print_heading("Opponent");
        print_rows(print_own_stats, report);
        stats_print_range_heading();
        print_rows(print_own_ranges, report);
    }
    order_print_settings(report);
    const json_t *battles = json_field(report, "battles");
    size_t cached = 0;
    for (size_t i = 0; i < json_array_size(battles); i++) {
        cached += json_is_true(json_field(json_array_get(battles, i), "cached"));
    }
    printf("Seed %lld. Matches played: %zu. Taken from the cache: %zu.\n",
           (long long)json_integer_at(report, "seed"), json_array_size(battles) - cached, cached);
}

static const char *const CSV_COLUMNS[] = {"kind",
                                          "group",
                                          "opponent",
                                          "score",
                                          "score_ci",
                                          "matches",
                                          "forfeits",
                                          "shots",
                                          "hits",
                                          "hit_rate",
                                          "opponent_hit_rate",
                                          "mean_firepower",
                                          "mean_distance",
                                          "damage_dealt",
                                          "damage_taken",
                                          "wall_hits",
                                          "rams",
                                          "skipped_turns",
                                          NULL};

static void append_csv_row(buffer *out, const char *kind, json_t *row) {
    json_t *flat = json_pack("{ss sO?}", "kind", kind, "opponent_hit_rate",
                             json_field(json_field(row, "opponent_stats"), "hit_rate"));
    json_object_update(flat, row);
    json_object_update(flat, json_field(row, "stats"));
    csv_append_row(out, CSV_COLUMNS, flat);
    json_decref(flat);
}

static void print_csv(json_t *report) {
    buffer text = {0};
    csv_append_header(&text, CSV_COLUMNS);
    for (size_t i = 0; i < json_array_size(json_field(report, "opponents")); i++) {
        append_csv_row(&text, "opponent", json_array_get(json_field(report, "opponents"), i));
    }
    for (size_t i = 0; i < json_array_size(json_field(report, "groups")); i++) {
        append_csv_row(&text, "group", json_array_get(json_field(report, "groups"), i));
    }
    append_csv_row(&text, "total", report);
    fputs(buffer_text(&text), stdout);
    buffer_free(&text);
}

static void print_report(const testbed_flags *flags, json_t *report) {
    if (flags->order.json) {
        command_print_json(json_incref(report));
    } else if (flags->csv) {
        print_csv(report);
    } else {
        print_table(report, flags->stats);
    }
    if (json_is_false(json_field(report, "precision_reached"))) {
        fflush(stdout);
        fprintf(stderr, "The precision of %g was not reached; allow more --repeats.\n",
                flags->precision);
    }
}

static bool check_style(const workbench_setup *setup, failure *why) {
    for (size_t i = 0; setup->named.file.style == STYLE_MOVEMENT && i < setup->opponents.count;
         i++) {
        if (setup->opponents.items[i].bot_count > 1) {
            return FAIL(why, FAILURE_INVALID, "%s is for duels, but \"%s\" is a melee",
                        scoring_style_name(STYLE_MOVEMENT), setup->opponents.items[i].label);
        }
    }
    return true;
}

bool testbed_play(testbed_flags *flags, char *bot, failure *why) {
    workbench_setup setup;
    json_t *report = NULL;
    if (workbench_read(&setup, &flags->order, &bot, 1, why) && check_style(&setup, why) &&
        workbench_open(&setup, &flags->local, why)) {
        int usual = flags->precision > 0 ? USUAL_MOST_REPEATS : USUAL_REPEATS;
        testbed_order order = {setup.bots.items, setup.named.file.title, setup.named.file.style,
                               flags->repeats > 0 ? flags->repeats : usual, flags->precision};
        report = testbed_run(&setup.bench, &order, why);
    }
    workbench_free(&setup);
    if (report == NULL) {
        return false;
    }
    print_report(flags, report);
    json_decref(report);
    return true;
}

static bool flag_format(const char *value, void *target, failure *why) {
    testbed_flags *flags = target;
    flags->order.json = text_equal(value, "json");
    flags->csv = text_equal(value, "csv");
    return flags->order.json || flags->csv || text_equal(value, "table") ||
           FAIL(why, FAILURE_INVALID, "expected table, json or csv, not \"%s\"", value);
}

static bool flag_precision(const char *value, void *target, failure *why) {
    double *precision = target;
    return (text_to_number(value, precision) && *precision > 0) ||
           FAIL(why, FAILURE_INVALID, "expected a number above 0, not \"%s\"", value);
}

static bool run(testbed_flags *flags, command_line line, failure *why) {
    bot_sources_take_helpers(&flags->order.sources, &line);
    return line.operand_count == 1 && order_has_opponents(&flags->order)
               ? testbed_play(flags, line.operands[0], why)
               : FAIL(why, FAILURE_INVALID, "name one bot, and its opponents with --against");
}

int testbed_command(int argc, char **argv) {
    testbed_flags flags = {.order = order_no_flags(), .local = USUAL_WORKBENCH_FLAGS};
    const command_option options[] = {
        ORDER_OPTIONS(flags.order),
        {"format", "NAME", "table, json or csv", .parse = flag_format, .target = &flags},
        {"stats", NULL, "Add the bot's statistics to the table", .enabled = &flags.stats},
        {"repeats", "N", "Matches against each opponent (3; with --precision, at most 500)",
         .integer = &flags.repeats, .low = 1, .high = MAX_REPEATS},
        {"precision", "POINTS", "Stop once the total is known to within so much",
         .parse = flag_precision, .target = &flags.precision},
        WORKBENCH_OPTIONS(flags.local),
    };
    const command_syntax syntax = {
        .name = "testbed",
        .operands = "BOT",
        .description =
            "Plays a bot against each of its opponents, on every core and with no server, and\n"
            "prints its scores with 95% intervals. Bots are given as for `tankard play`.\n"
            "Results are cached, so a run that was interrupted goes on where it stopped.",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    command_line line = options_parse(&syntax, argc, argv);
    int status = line.exit_status;
    if (line.proceed) {
        failure why;
        status = run(&flags, line, &why) ? EXIT_DONE : command_fail(&why);
    }
    order_flags_free(&flags.order);
    return status;
}
