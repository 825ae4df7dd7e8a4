/* `tankard queue`: queues a match or a batch on a server. */
#include <stdlib.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/order_flags.h"

typedef struct {
    order_flags order;
    int repeats;
    bool waits, has_memory;
} queue_flags;

/* Different authors may each have a private bot of one name. */
static char *label_in_match(const json_t *entrants, size_t index) {
    const json_t *own = json_array_get(entrants, index);
    bool has_namesake = false;
    for (size_t i = 0; i < json_array_size(entrants); i++) {
        const json_t *other = json_array_get(entrants, i);
        has_namesake |= json_equal(json_field(other, "name"), json_field(own, "name")) &&
                        !json_equal(json_field(other, "owner"), json_field(own, "owner"));
    }
    char *label = remote_label(own);
    char *full =
        has_namesake ? text_format("%s/%s", json_text_at(own, "owner"), label) : text_copy(label);
    free(label);
    return full;
}

static void print_match(const json_t *match) {
    const json_t *results = json_field(match, "results");
    printf("Rank    Score  1sts  Bot\n");
    for (size_t rank = 1; rank <= json_array_size(results); rank++) {
        for (size_t i = 0; i < json_array_size(results); i++) {
            const json_t *row = json_array_get(results, i);
            const char *outcome = json_text_at(row, "outcome");
            char *label = label_in_match(json_field(match, "entrants"), i);
            if ((size_t)json_integer_at(row, "rank") == rank) {
                printf("%4zu %8lld %5lld  %s%s%s\n", rank, (long long)json_integer_at(row, "score"),
                       (long long)json_integer_at(row, "firsts"), label,
                       text_equal(outcome, "ok") ? "" : ", ",
                       text_equal(outcome, "ok") ? "" : outcome);
            }
            free(label);
        }
    }
    order_print_settings(match);
}

static void print_measures(const json_t *row, const char *indent) {
    char *label = remote_label(row);
    printf("%6.2f ", json_number_value(json_field(row, "aps")));
    if (json_field(row, "aps_ci") == NULL) {
        printf("%7s", "");
    } else {
        printf("± %5.2f", json_number_value(json_field(row, "aps_ci")));
    }
    printf(" %8.1f %8lld  %s%s\n", json_number_value(json_field(row, "survival")),
           (long long)json_integer_at(row, "battles"), indent, label);
    free(label);
}

static bool print_batch(rest_client *server, const json_t *batch, failure *why) {
    json_t *bots =
        rest_list(server, why, "batches/%lld/summary?", (long long)json_integer_at(batch, "id"));
    if (bots == NULL) {
        return false;
    }
    printf(" Share         Survival  Battles  Bot\n");
    for (size_t i = 0; i < json_array_size(bots); i++) {
        const json_t *opponents = json_field(json_array_get(bots, i), "opponents");
        print_measures(json_array_get(bots, i), "");
        for (size_t j = 0; j < json_array_size(opponents); j++) {
            print_measures(json_array_get(opponents, j), "  v ");
        }
    }
    order_print_settings(batch);
    json_decref(bots);
    return true;
}

static void show_progress(const json_t *batch) {
    const json_t *counts = json_field(batch, "matches");
    fprintf(stderr, "%lld of %lld matches played", (long long)json_integer_at(counts, "finished"),
            (long long)json_integer_at(counts, "total"));
}

static bool check_finished(const json_t *order, failure *why) {
    long long failed = json_integer_at(json_field(order, "matches"), "failed");
    if (!text_equal(json_text_at(order, "state"), "finished")) {
        return FAIL(why, FAILURE_SYSTEM, "it ended as %s. %s", json_text_at(order, "state"),
                    json_text_at(order, "error"));
    }
    return failed == 0 || FAIL(why, FAILURE_SYSTEM, "%lld of its matches failed", failed);
}

static bool follow(rest_client *server, const queue_flags *flags, json_t *order, failure *why) {
    bool is_batch = order_has_opponents(&flags->order);
    const char *kind = is_batch ? "batches" : "matches";
    long long id = json_integer_at(order, "id");
    if (!flags->order.json) {
        printf("Queued %s/api/v1/%s/%lld\n", server->url, kind, id);
        fflush(stdout);
    }
    if (flags->waits) {
        order = remote_await(server, kind, order, is_batch ? show_progress : NULL, why);
    }
    bool good = order != NULL;
    if (good && flags->order.json) {
        command_print_json(json_incref(order));
    } else if (good && flags->waits && is_batch) {
        good = print_batch(server, order, why);
    } else if (good && json_field(order, "results") != NULL) {
        print_match(order);
    }
    good = good && (!flags->waits || check_finished(order, why));
    json_decref(order);
    return good;
}

static bool queue(rest_client *server, const queue_flags *flags, command_line line, failure *why) {
    bool is_batch = order_has_opponents(&flags->order);
    if (!is_batch && (flags->repeats != 1 || flags->has_memory)) {
        return FAIL(why, FAILURE_INVALID, "--%s makes a batch, which needs --against",
                    flags->has_memory ? "memory" : "repeats");
    }
    json_t *request = order_request(server, &flags->order, line, why);
    if (request == NULL) {
        return false;
    }
    if (is_batch) {
        json_object_update_new(
            request, json_pack("{si sb}", "repeats", flags->repeats, "memory", flags->has_memory));
    }
    json_t *order = rest_post(server, request, why, is_batch ? "batches" : "matches");
    return order != NULL && follow(server, flags, order, why);
}

int queue_command(int argc, char **argv) {
    queue_flags flags = {.order = order_no_flags(), .repeats = 1};
    const command_option options[] = {
        {"wait", NULL, "Wait for the end, and print the results", .enabled = &flags.waits},
        {"repeats", "N", "How often each bot meets each opponent (1)", .integer = &flags.repeats,
         .low = 1, .high = INT32_MAX},
        {"memory", NULL, "Robots keep what they save, from match to match",
         .enabled = &flags.has_memory},
        ORDER_OPTIONS(flags.order),
        SERVER_ORDER_OPTIONS(flags.order),
    };
    const command_syntax syntax = {
        .name = "queue",
        .operands = "BOT...",
        .description =
            "Queues one match of the bots; or with opponents, a batch in which each bot meets\n"
            "each of those. A BOT is a name, \"name version\", an id, or a file to "
            "upload.\n" TOKEN_HELP,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    command_line line = options_parse(&syntax, argc, argv);
    int status = line.exit_status;
    if (line.proceed) {
        failure why;
        bot_sources_take_helpers(&flags.order.sources, &line);
        rest_client server = rest_open(flags.order.url);
        status = queue(&server, &flags, line, &why) ? EXIT_DONE : command_fail(&why);
        rest_close(&server);
    }
    order_flags_free(&flags.order);
    return status;
}
