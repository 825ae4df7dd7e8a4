/*
 * How good the estimates and the choice of opponents are, replayed on a full ladder's real battles.
 * Usage: estimates BATTLES.tsv [VERSIONS.tsv]. docs/performance.md gives the method.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/rng.h"
#include "base/text.h"
#include "rating/first_duels.h"
#include "rating/standings.h"

enum { MOST_BOTS = 100, MOST_BATTLES = 32, ROUNDS = 35 };
enum { SPARSE_PAIRINGS = 12, SPARSE_DRAWS = 200, RANDOM_ORDERS = 200 };

typedef struct {
    int count;
    int64_t scores[MOST_BATTLES][2];
    double seconds[MOST_BATTLES];
} battle_list;

/* The ladder's own bots come first. After them, versions come in pairs, the older first. */
static text_list names;
static size_t ladder_size;
static battle_list battles[MOST_BOTS][MOST_BOTS];

static size_t index_of(const char *name) {
    size_t index = 0;
    while (index < names.count && !text_equal(names.items[index], name)) {
        index++;
    }
    if (index == MOST_BOTS) {
        exit(fputs("too many bots\n", stderr) != EOF);
    }
    if (index == names.count) {
        text_list_add(&names, text_copy(name));
    }
    return index;
}

static void add_battle(battle_list *list, int64_t own, int64_t other, double seconds) {
    if (list->count < MOST_BATTLES) {
        list->scores[list->count][0] = own;
        list->scores[list->count][1] = other;
        list->seconds[list->count++] = seconds;
    }
}

static void read_battles(const char *path) {
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        perror(path);
        exit(1);
    }
    for (char line[1024]; fgets(line, sizeof line, file) != NULL;) {
        char *fields[7];
        char *rest = text_trim(line);
        for (size_t i = 0; i < COUNT_OF(fields); i++) {
            fields[i] = strsep(&rest, "\t");
        }
        int64_t scores[2];
        double seconds = 0;
        if (fields[6] != NULL && text_to_integer(fields[2], &scores[0]) &&
            text_to_integer(fields[3], &scores[1]) && text_to_number(fields[6], &seconds)) {
            size_t bot = index_of(fields[0]);
            size_t rival = index_of(fields[1]);
            add_battle(&battles[bot][rival], scores[0], scores[1], seconds);
            add_battle(&battles[rival][bot], scores[1], scores[0], seconds);
        }
    }
    fclose(file);
}

static pairing sum_of(size_t bot, size_t rival, int first, int count) {
    const battle_list *list = &battles[bot][rival];
    pairing sum = {.cpu_ms = (int32_t)(1000 * list->seconds[first])};
    for (int i = first; i < first + count; i++) {
        pairing_add(&sum, (battle_side){.score = list->scores[i][0]},
                    (battle_side){.score = list->scores[i][1]});
    }
    return sum;
}

static pairing whole_pairing(size_t bot, size_t rival) {
    return sum_of(bot, rival, 0, battles[bot][rival].count);
}

static pairing one_battle(size_t bot, size_t rival, rng *chance) {
    int count = battles[bot][rival].count;
    return sum_of(bot, rival, (int)rng_below(chance, (size_t)count), count > 0);
}

static double final_aps(size_t bot) {
    average mean = {0};
    for (size_t rival = 0; rival < ladder_size; rival++) {
        pairing sum = whole_pairing(bot, rival);
        average_add(&mean, &sum, ROUNDS);
    }
    return average_aps(&mean);
}

static ladder_field empty_ladder(void) {
    ladder_field field = {0};
    for (size_t bot = 0; bot < ladder_size; bot++) {
        field_enter(&field, (int64_t)bot, names.items[bot], "");
    }
    return field;
}

typedef struct {
    double count, squares, errors, covered, seconds;
} tally;

static void tally_add(tally *sum, double error, double radius, double seconds) {
    sum->count++;
    sum->squares += error * error;
    sum->errors += error;
    sum->covered += fabs(error) <= radius;
    sum->seconds += seconds;
}

static double typical_error(const tally *sum) {
    return sqrt(sum->squares / sum->count);
}

/* The bots stand in a random ring, and each meets those at some random distances either way. */
static void play_sparsely(ladder_field *field, rng *chance) {
    int64_t ring[MOST_BOTS] = {0};
    int64_t distances[MOST_BOTS] = {0};
    for (size_t i = 0; i < ladder_size; i++) {
        ring[i] = (int64_t)i;
        distances[i] = (int64_t)i + 1;
    }
    rng_shuffle(chance, ring, ladder_size);
    rng_shuffle(chance, distances, (ladder_size - 1) / 2);
    for (size_t i = 0; i < ladder_size; i++) {
        for (size_t step = 0; step < SPARSE_PAIRINGS / 2; step++) {
            int64_t rival = ring[(i + (size_t)distances[step]) % ladder_size];
            field_set(field, ring[i], rival, one_battle((size_t)ring[i], (size_t)rival, chance));
        }
    }
}

static void measure_sparse(size_t part, size_t parts) {
    tally estimates = {0};
    tally means = {0};
    for (rng seed = 0; seed < SPARSE_DRAWS; seed++) {
        rng chance = seed;
        ladder_field field = empty_ladder();
        play_sparsely(&field, &chance);
        forecast *fitted = forecast_fit(&field, ROUNDS, 2);
        standings table;
        standings_compute(&table, &field, fitted, ROUNDS);
        for (size_t bot = part; bot < ladder_size; bot += parts) {
            const standing *row = &table.by_index[bot];
            tally_add(&estimates, row->estimate - final_aps(bot), row->estimate_ci, 0);
            tally_add(&means, average_aps(&row->mean) - final_aps(bot), 0, 0);
        }
        standings_free(&table);
        forecast_free(fitted);
        field_free(&field);
    }
    printf("  %d pairings each: error %.2f, the plain mean's %.2f, ratio %.3f; the interval holds "
           "%.1f%%\n",
           SPARSE_PAIRINGS, typical_error(&estimates), typical_error(&means),
           typical_error(&estimates) / typical_error(&means),
           100 * estimates.covered / estimates.count);
}

/* Everyone else has met everyone else. `older` is FIELD_NOBODY for a bot with no earlier version.
 */
static ladder_field settled_without(size_t bot, size_t older) {
    ladder_field field = empty_ladder();
    field_enter(&field, (int64_t)bot, names.items[bot], "");
    field_member *member = &field.members.items[field_find(&field, (int64_t)bot)];
    for (size_t one = 0; one < ladder_size; one++) {
        for (size_t other = 0; one != bot && other < one; other++) {
            field_set(&field, (int64_t)one, (int64_t)other,
                      other == bot ? (pairing){0} : whole_pairing(one, other));
        }
        if (older != FIELD_NOBODY) {
            LIST_ADD(&member->inherited, (rival_pairing){(int64_t)one, whole_pairing(older, one)});
        }
    }
    return field;
}

/* Each curve has a tally for each number of battles, from 1. */
static void follow_schedule(size_t bot, size_t older, tally *curve) {
    ladder_field field = settled_without(bot, older);
    size_t index = field_find(&field, (int64_t)bot);
    rng chance = bot;
    double seconds = 0;
    forecast *fitted = forecast_fit(&field, ROUNDS, 2);
    for (size_t count = 1; count < field.active_count; count++) {
        size_t rival = duel_best_rival(&(duel_choice){.ladder = &field, .outlooks = fitted}, index);
        pairing sum = one_battle(bot, rival, &chance);
        seconds += sum.cpu_ms / 1000.0;
        field_set(&field, (int64_t)bot, (int64_t)rival, sum);
        forecast_free(fitted);
        fitted = forecast_fit(&field, ROUNDS, 2);
        const outlook *now = forecast_outlook(fitted, index);
        tally_add(&curve[count], now->estimate - final_aps(bot), pairing_interval(now->variance),
                  seconds);
    }
    forecast_free(fitted);
    field_free(&field);
}

static void follow_chance(size_t bot, tally *curve) {
    int64_t rivals[MOST_BOTS];
    size_t count = 0;
    for (size_t rival = 0; rival < ladder_size; rival++) {
        rivals[count] = (int64_t)rival;
        count += battles[bot][rival].count > 0;
    }
    for (rng seed = 0; seed < RANDOM_ORDERS; seed++) {
        rng chance = rng_stream(seed, bot);
        rng_shuffle(&chance, rivals, count);
        average mean = {0};
        double seconds = 0;
        for (size_t i = 0; i < count; i++) {
            pairing sum = one_battle(bot, (size_t)rivals[i], &chance);
            average_add(&mean, &sum, ROUNDS);
            seconds += sum.cpu_ms / 1000.0;
            tally_add(&curve[i + 1], average_aps(&mean) - final_aps(bot), 0, seconds);
        }
    }
}

/* The number of battles from which on the error stays within the aim. */
static size_t battles_needed(const tally *curve, double aim) {
    size_t needed = 1;
    for (size_t count = 1; count < ladder_size - 1; count++) {
        needed = typical_error(&curve[count]) > aim ? count + 1 : needed;
    }
    return needed;
}

static void print_curves(const char *who, const tally *scheduled, const tally *random) {
    for (int aim = 3; aim >= 2; aim--) {
        size_t ours = battles_needed(scheduled, aim);
        size_t theirs = battles_needed(random, aim);
        double seconds = scheduled[ours].seconds / scheduled[ours].count;
        double random_seconds = random[theirs].seconds / random[theirs].count;
        printf("  %s, to %d points: %zu battles and %.1f s, against %zu and %.1f s; ratio %.3f, "
               "bias %+.2f\n",
               who, aim, ours, seconds, theirs, random_seconds, seconds / random_seconds,
               scheduled[ours].errors / scheduled[ours].count);
    }
    tally early = {0};
    for (size_t count = 1; count <= 20; count++) {
        early.count += scheduled[count].count;
        early.covered += scheduled[count].covered;
        early.squares += scheduled[count].squares;
    }
    printf("  %s, over its first 20 battles: error %.2f; the interval holds %.1f%%\n", who,
           typical_error(&early), 100 * early.covered / early.count);
}

static void measure_part(const char *title, size_t part, size_t parts) {
    tally scheduled[MOST_BOTS + 1] = {0};
    tally random[MOST_BOTS + 1] = {0};
    puts(title);
    measure_sparse(part, parts);
    for (size_t bot = part; bot < ladder_size; bot += parts) {
        follow_schedule(bot, FIELD_NOBODY, scheduled);
        follow_chance(bot, random);
    }
    print_curves("a newcomer", scheduled, random);
}

static void measure_versions(void) {
    tally scheduled[MOST_BOTS + 1] = {0};
    tally as_stranger[MOST_BOTS + 1] = {0};
    tally random[MOST_BOTS + 1] = {0};
    puts("Pairs of versions");
    for (size_t older = ladder_size; older + 1 < names.count; older += 2) {
        printf("  %s has %.1f, and %s has %.1f\n", names.items[older], final_aps(older),
               names.items[older + 1], final_aps(older + 1));
        follow_schedule(older + 1, older, scheduled);
        follow_schedule(older + 1, FIELD_NOBODY, as_stranger);
        follow_chance(older + 1, random);
    }
    print_curves("a new version", scheduled, random);
    print_curves("the same without its predecessor", as_stranger, random);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("Usage: estimates BATTLES.tsv [VERSIONS.tsv]\n", stderr);
        return 2;
    }
    read_battles(argv[1]);
    ladder_size = names.count;
    measure_part("The bots that the model was tuned on", 0, 2);
    measure_part("The others", 1, 2);
    measure_part("All", 0, 1);
    if (argc > 2) {
        read_battles(argv[2]);
        measure_versions();
    }
    return 0;
}
