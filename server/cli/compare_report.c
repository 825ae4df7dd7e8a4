#include "cli/compare_report.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "cli/order_flags.h"
#include "cli/stats_table.h"
#include "workbench/comparison_run.h"

enum { EXIT_WORSE = 3, EXIT_INCONCLUSIVE = 4, MOVERS_SHOWN = 5 };

typedef struct {
    const char *name, *wording;
    int exit_status;
} verdict_terms;

static const verdict_terms *terms_of(const json_t *comparison) {
    static const verdict_terms VERDICTS[] = {
        {"better", "is better than", EXIT_DONE},
        {"same", "shows no real difference from", EXIT_DONE},
        {"worse", "is worse than", EXIT_WORSE},
        {"inconclusive", "could not be told from", EXIT_INCONCLUSIVE},
    };
    size_t found = 0;
    while (found + 1 < COUNT_OF(VERDICTS) &&
           !text_equal(VERDICTS[found].name, json_text_at(comparison, "verdict"))) {
        found++;
    }
    return &VERDICTS[found];
}

int compare_exit_status(const json_t *comparison) {
    return terms_of(comparison)->exit_status;
}

/* An edit seldom changes the version, so the two may have one label. */
static char *verdict_of(const json_t *comparison) {
    char *candidate = remote_label(json_field(comparison, "candidate"));
    char *baseline = remote_label(json_field(comparison, "baseline"));
    const char *wording = terms_of(comparison)->wording;
    char *text = text_equal(candidate, baseline)
                     ? text_format("The new %s %s the old one", candidate, wording)
                     : text_format("%s %s %s", candidate, wording, baseline);
    free(candidate);
    free(baseline);
    return text;
}

static void print_movers(const json_t *movers) {
    printf("\nOpponents that moved most:\n%8s %8s %8s %6s  %s\n", "Change", "New", "Old", "Pairs",
           "Opponent");
    for (size_t i = 0; i < json_array_size(movers) && i < MOVERS_SHOWN; i++) {
        const json_t *row = json_array_get(movers, i);
        char *label = remote_label(row);
        printf("%+8.2f %8.2f %8.2f %6lld  %s\n", json_number_at(row, "difference"),
               json_number_at(row, "aps"), json_number_at(row, "baseline_aps"),
               (long long)json_integer_at(row, "pairs"), label);
        free(label);
    }
}

/* These are known only of a comparison that was played here. */
static void print_local_findings(const json_t *comparison) {
    const json_t *candidate = json_field(comparison, "candidate");
    const json_t *baseline = json_field(comparison, "baseline");
    const json_t *counts = json_field(json_field(comparison, "batch"), "matches");
    long long cached = json_integer_at(counts, "cached");
    stats_print_heading("Version");
    stats_print_row(json_field(candidate, "stats"), "New");
    stats_print_row(json_field(baseline, "stats"), "Old");
    printf("\nMatches played: %lld. Taken from the cache: %lld. With a forfeit: %lld.",
           json_integer_at(counts, "finished") - cached, cached,
           (long long)json_integer_at(counts, "forfeited"));
}

void compare_print(const json_t *comparison) {
    char *finding = verdict_of(comparison);
    char *interval = comparison_describe_interval(comparison);
    printf("%s:\n%s.\n", finding, interval);
    free(finding);
    free(interval);
    print_movers(json_field(comparison, "movers"));
    if (json_field(comparison, "id") == NULL) {
        print_local_findings(comparison);
    }
    order_print_settings(json_field(comparison, "batch"));
}

/* Takes over the text. A name must not become markup, or mention somebody. */
static void append_escaped(buffer *out, char *text) {
    for (const char *next = text; *next != '\0'; next++) {
        bool is_markup = ispunct((unsigned char)*next) && strchr(".,-", *next) == NULL;
        buffer_printf(out, "%s%c", is_markup ? "\\" : "", *next);
    }
    free(text);
}

void compare_append_markdown(buffer *out, const json_t *comparison) {
    const json_t *batch = json_field(comparison, "batch");
    const json_t *movers = json_field(comparison, "movers");
    char *interval = comparison_describe_interval(comparison);
    buffer_printf(out, "### ");
    append_escaped(out, verdict_of(comparison));
    buffer_printf(out, "\n\nThe difference is %s. Rounds: %lld. Rules: %s.\n\n", interval,
                  (long long)json_integer_at(batch, "rounds"), json_text_at(batch, "rules"));
    free(interval);
    buffer_printf(out, "| Opponent | Change | New | Old | Pairs |\n|---|--:|--:|--:|--:|\n");
    for (size_t i = 0; i < json_array_size(movers); i++) {
        const json_t *row = json_array_get(movers, i);
        buffer_printf(out, "| ");
        append_escaped(out, remote_label(row));
        buffer_printf(out, " | %+.2f | %.2f | %.2f | %lld |\n", json_number_at(row, "difference"),
                      json_number_at(row, "aps"), json_number_at(row, "baseline_aps"),
                      (long long)json_integer_at(row, "pairs"));
    }
}
