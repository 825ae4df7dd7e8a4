#include "cli/stats_table.h"

#include <stdio.h>

#include "base/memory.h"
#include "recording/stats.h"

static const struct {
    const char *title, *field;
    int decimals;
} COLUMNS[] = {
    {"Shots", "shots", 0},           {"Hits", "hits", 0},           {"Hit %", "hit_rate", 1},
    {"Power", "mean_firepower", 2},  {"Range", "mean_distance", 0}, {"Dealt", "damage_dealt", 0},
    {"Taken", "damage_taken", 0},    {"Walls", "wall_hits", 0},     {"Rams", "rams", 0},
    {"Skipped", "skipped_turns", 0},
};

static void print_cell(const json_t *value, int width, int decimals) {
    if (value == NULL) {
        printf("%*s ", width, "-");
    } else {
        printf("%*.*f ", width, decimals, json_number_value(value));
    }
}

void stats_print_heading(const char *subject) {
    putchar('\n');
    for (size_t i = 0; i < COUNT_OF(COLUMNS); i++) {
        printf("%7s ", COLUMNS[i].title);
    }
    printf(" %s\n", subject);
}

void stats_print_row(const json_t *stats, const char *label) {
    for (size_t i = 0; i < COUNT_OF(COLUMNS); i++) {
        print_cell(json_field(stats, COLUMNS[i].field), 7, COLUMNS[i].decimals);
    }
    printf(" %s\n", label);
}

void stats_print_range_heading(void) {
    puts("\nHit % by distance");
    for (int range = 0; range < STATS_RANGES; range++) {
        printf("%6d+ ", range * STATS_RANGE_WIDTH);
    }
    putchar('\n');
}

void stats_print_ranges(const json_t *stats, const char *label) {
    for (size_t range = 0; range < STATS_RANGES; range++) {
        print_cell(json_field(json_array_get(json_field(stats, "by_distance"), range), "hit_rate"),
                   7, 1);
    }
    printf(" %s\n", label);
}
