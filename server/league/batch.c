#include "league/batch.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/rng.h"
#include "rating/standings.h"
#include "store/scores.h"

enum { MATCHES_PER_STATEMENT = 1000 };

fixture batch_fixture(const batch_record *batch, size_t bot, size_t opponent, int64_t seed) {
    const json_t *others = json_array_get(batch->opponents, opponent);
    fixture match = {.entrant_count = 1, .seed = seed};
    match.bot_ids[0] = json_integer_value(json_array_get(batch->bots, bot));
    for (size_t i = 0; i < json_array_size(others); i++) {
        match.bot_ids[match.entrant_count++] = json_integer_value(json_array_get(others, i));
    }
    return match;
}

int64_t batch_seed(const batch_record *batch, uint64_t number) {
    return (int64_t)(rng_stream((uint64_t)batch->settings.seed, number) & MATCH_MAX_SEED);
}

bool batch_queue_some(store *transaction, const batch_record *batch, const fixture *matches,
                      size_t count, failure *why) {
    match_order order = {
        .settings = batch->settings, .owner_id = batch->owner_id, .batch_id = batch->id};
    return count == 0 || store_add_matches(transaction, &order, matches, count, NULL, why);
}

bool batch_queue_all(store *transaction, const batch_record *batch, failure *why) {
    size_t bot_count = json_array_size(batch->bots);
    size_t opponent_count = json_array_size(batch->opponents);
    size_t total = bot_count * opponent_count * (size_t)batch->repeats;
    fixture *matches = memory_new(MATCHES_PER_STATEMENT, sizeof *matches);
    bool good = true;
    for (size_t next = 0; good && next < total;) {
        size_t count = 0;
        for (; count < MATCHES_PER_STATEMENT && next < total; next++) {
            size_t meeting = next / bot_count; /* all the bots share its seed */
            int64_t seed =
                batch->settings.seed_requested ? batch_seed(batch, meeting) : match_secret_seed();
            matches[count++] =
                batch_fixture(batch, next % bot_count, meeting % opponent_count, seed);
        }
        good = batch_queue_some(transaction, batch, matches, count, why);
    }
    free(matches);
    return good;
}

json_t *batch_identity(const json_t *names, int64_t bot_id) {
    char key[24];
    snprintf(key, sizeof key, "%lld", (long long)bot_id);
    json_t *identity = json_pack("{sI}", "bot_id", (json_int_t)bot_id);
    json_object_update(identity, json_object_get(names, key));
    return identity;
}

/* One match's first entrant and one of its others. */
typedef struct {
    battle_side own, rival;
} duel;

typedef LIST(duel) duel_list;

static int compare_duels(const void *left, const void *right) {
    const duel *a = left;
    const duel *b = right;
    int64_t order = a->own.bot_id != b->own.bot_id ? a->own.bot_id - b->own.bot_id
                                                   : a->rival.bot_id - b->rival.bot_id;
    return (order > 0) - (order < 0);
}

static duel_list list_duels(const score_sheet *sheet) {
    duel_list duels = {0};
    for (size_t i = 0; i < sheet->matches.count; i++) {
        const match_scores *match = &sheet->matches.items[i];
        for (int other = 1; match->state == MATCH_FINISHED && other < match->entrant_count;
             other++) {
            LIST_ADD(&duels, (duel){match->sides[0], match->sides[other]});
        }
    }
    if (duels.count > 0) {
        qsort(duels.items, duels.count, sizeof *duels.items, compare_duels);
    }
    return duels;
}

static json_t *with_measures(json_t *row, const average *mean) {
    json_object_update_new(
        row, json_pack("{so so so sI}", "aps", json_measure(average_aps(mean)), "aps_ci",
                       json_measure(pairing_interval(average_error(mean))), "survival",
                       json_measure(average_survival(mean)), "battles", (json_int_t)mean->battles));
    return row;
}

/* Takes the duels of one bot off the front of those that are left. */
static json_t *take_bot(const duel **next, const duel *end, const json_t *names, int rounds) {
    int64_t bot_id = (*next)->own.bot_id;
    average overall = {0};
    json_t *opponents = json_array();
    while (*next < end && (*next)->own.bot_id == bot_id) {
        const duel *first = *next;
        pairing sum = {0};
        for (; *next < end && compare_duels(*next, first) == 0; ++*next) {
            pairing_add(&sum, (*next)->own, (*next)->rival);
        }
        average alone = {0};
        average_add(&alone, &sum, rounds);
        average_add(&overall, &sum, rounds);
        json_array_append_new(opponents,
                              with_measures(batch_identity(names, first->rival.bot_id), &alone));
    }
    json_t *row = with_measures(batch_identity(names, bot_id), &overall);
    json_object_set_new(row, "opponents", opponents);
    return row;
}

json_t *batch_summary(store *db, const batch_record *batch, failure *why) {
    score_sheet sheet;
    json_t *names = store_read_scores(db, &(match_selection){.batch_id = batch->id}, &sheet, why)
                        ? store_name_batch_bots(db, batch->id, why)
                        : NULL;
    json_t *rows = names == NULL ? NULL : json_array();
    duel_list duels = list_duels(&sheet);
    for (const duel *next = duels.items;
         rows != NULL && duels.count > 0 && next < duels.items + duels.count;) {
        json_array_append_new(
            rows, take_bot(&next, duels.items + duels.count, names, batch->settings.rounds));
    }
    free(duels.items);
    json_decref(names);
    score_sheet_free(&sheet);
    return rows;
}
