#include "cli/play_table.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "cli/stats_table.h"

/* Namesakes are told apart by their places on the command line. */
static char *label_of(const match_summary *match, int index) {
    const match_entrant *own = &match->entrants[index];
    int namesakes = 0;
    for (int i = 0; i < match->entrant_count; i++) {
        namesakes += text_equal(match->entrants[i].name, own->name) &&
                     text_equal(match->entrants[i].version, own->version);
    }
    char *plain = text_label(own->name, own->version);
    char *label = namesakes > 1 ? text_format("%s (%d)", plain, index + 1) : text_copy(plain);
    free(plain);
    text_blank_controls(label);
    return label;
}

static int characters_in(const char *text) {
    int count = 0;
    for (; *text != '\0'; text++) {
        count += (*text & 0xC0) != 0x80;
    }
    return count;
}

static void print_row(const char *label, int width, const entrant_result *result,
                      int64_t all_points) {
    const score_card *card = &result->card;
    double share = all_points == 0 ? 0 : 100 * (double)card->total / (double)all_points;
    printf("%4d  %s%*s %7" PRId64 " %5.1f%% %8" PRId64 " %7" PRId64 " %6" PRId64 " %5d %7d",
           result->rank, label, width - characters_in(label), "", card->total, share,
           card->survival + card->last_survivor_bonus, card->bullet_damage + card->bullet_bonus,
           card->ram_damage + card->ram_bonus, card->firsts, result->skipped_turns);
    if (result->outcome != OUTCOME_OK) {
        printf("  %s", match_outcome_name(result->outcome));
    }
    putchar('\n');
}

static void print_stats(const json_t *seats, char *const *labels) {
    stats_print_heading("Seat");
    for (size_t seat = 0; seat < json_array_size(seats); seat++) {
        const json_t *stats = json_array_get(seats, seat);
        char *label = text_format("%zu %s", seat, labels[json_integer_at(stats, "entrant")]);
        stats_print_row(stats, label);
        free(label);
    }
    stats_print_range_heading();
    for (size_t seat = 0; seat < json_array_size(seats); seat++) {
        const json_t *stats = json_array_get(seats, seat);
        stats_print_ranges(stats, labels[json_integer_at(stats, "entrant")]);
    }
}

void play_print_table(const match_summary *match, const json_t *stats) {
    const entrant_result *results = match->result.entrants;
    char *labels[MAX_SEATS];
    int width = 3;
    int64_t all_points = 0;
    for (int i = 0; i < match->entrant_count; i++) {
        labels[i] = label_of(match, i);
        width = characters_in(labels[i]) > width ? characters_in(labels[i]) : width;
        all_points += results[i].card.total;
    }

    printf("Rank  %-*s   Score  Share Survival Bullets   Rams  1sts Skipped\n", width, "Bot");
    for (int rank = 1; rank <= match->entrant_count; rank++) {
        for (int i = 0; i < match->entrant_count; i++) {
            if (results[i].rank == rank) {
                print_row(labels[i], width, &results[i], all_points);
            }
        }
    }
    if (stats != NULL) {
        print_stats(stats, labels);
    }
    const match_settings *settings = &match->settings;
    printf("\n%d round%s, %" PRId64 " turns, %s rules, seed %" PRId64 "\n", settings->rounds,
           settings->rounds == 1 ? "" : "s", match->result.turns, rule_set_name(settings->rules),
           settings->seed);
    for (int i = 0; i < match->entrant_count; i++) {
        free(labels[i]);
    }
}
