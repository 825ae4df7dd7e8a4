#include "league/comparison.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "base/rng.h"
#include "league/batch.h"
#include "store/scores.h"

enum {
    FEWEST_PAIRS = 8,
    MOST_LOST_PAIRS = 3, /* with a match that failed or was cancelled; then the comparison fails */
    SPARE_MATCHES = 2,   /* queued beyond the number that are running */
};

typedef struct {
    int64_t bot_id;
    pairing sums[2]; /* the two bots', against this opponent */
} opponent;

typedef struct {
    sequential_test test;
    verdict found;
    int pairs_begun, pairs_lost;
    size_t queued, running;
    LIST(opponent) opponents;
} progress;

static opponent *opponent_with(progress *so_far, int64_t bot_id) {
    for (size_t i = 0; i < so_far->opponents.count; i++) {
        if (so_far->opponents.items[i].bot_id == bot_id) {
            return &so_far->opponents.items[i];
        }
    }
    LIST_ADD(&so_far->opponents, (opponent){.bot_id = bot_id});
    return &so_far->opponents.items[so_far->opponents.count - 1];
}

static void add_pair(progress *so_far, const match_scores pair[2]) {
    pairing sums[2] = {0};
    for (int other = 1; other < pair[0].entrant_count; other++) {
        opponent *met = opponent_with(so_far, pair[0].sides[other].bot_id);
        for (int i = 0; i < 2; i++) {
            pairing_add(&sums[i], pair[i].sides[0], pair[i].sides[other]);
            pairing_add(&met->sums[i], pair[i].sides[0], pair[i].sides[other]);
        }
    }
    sequential_add(&so_far->test, pairing_share(&sums[0]) - pairing_share(&sums[1]));
    so_far->found = sequential_verdict(&so_far->test);
}

/* Pairs count in the order they were queued. In the order they end, quick kills would weigh more.
 */
static void review(const score_sheet *sheet, progress *so_far) {
    bool is_unbroken = true;
    for (size_t i = 0; i + 1 < sheet->matches.count; i += 2) {
        const match_scores *pair = &sheet->matches.items[i];
        for (int j = 0; j < 2; j++) {
            so_far->queued += pair[j].state == MATCH_QUEUED;
            so_far->running += pair[j].state == MATCH_RUNNING;
            is_unbroken = is_unbroken && match_state_has_ended(pair[j].state);
        }
        so_far->pairs_begun++;
        if (!is_unbroken || so_far->found != VERDICT_OPEN) {
            continue;
        }
        if (pair[0].state == MATCH_FINISHED && pair[1].state == MATCH_FINISHED) {
            add_pair(so_far, pair);
        } else {
            so_far->pairs_lost++;
        }
    }
}

static bool load_progress(store *db, const batch_record *batch, progress *so_far, failure *why) {
    *so_far = (progress){.test = batch->test};
    int64_t opponent_count = (int64_t)json_array_size(batch->opponents);
    so_far->test.fewest = opponent_count > FEWEST_PAIRS ? opponent_count : FEWEST_PAIRS;
    score_sheet sheet;
    bool good = store_read_scores(db, &(match_selection){.batch_id = batch->id}, &sheet, why);
    review(&sheet, so_far);
    score_sheet_free(&sheet);
    return good;
}

/* Each sweep meets every opponent once, in an order of its own. */
static size_t opponent_of_pair(const batch_record *batch, size_t pair) {
    size_t count = json_array_size(batch->opponents);
    assert(count > 0);
    int64_t *order = memory_new(count, sizeof *order);
    for (size_t i = 0; i < count; i++) {
        order[i] = (int64_t)i;
    }
    rng chance = rng_stream(~(uint64_t)batch->settings.seed, pair / count);
    rng_shuffle(&chance, order, count);
    size_t chosen = (size_t)order[pair % count];
    free(order);
    return chosen;
}

static bool queue_pairs(store *transaction, const batch_record *batch, const progress *so_far,
                        failure *why) {
    LIST(fixture) matches = {0};
    for (int pair = so_far->pairs_begun;
         pair - so_far->pairs_lost < batch->test.most &&
         so_far->queued + matches.count < SPARE_MATCHES + so_far->running;
         pair++) {
        for (size_t bot = 0; bot < 2; bot++) {
            LIST_ADD(&matches, batch_fixture(batch, bot, opponent_of_pair(batch, (size_t)pair),
                                             batch_seed(batch, (uint64_t)pair)));
            matches.items[matches.count - 1].step = pair + 1;
        }
    }
    bool good = batch_queue_some(transaction, batch, matches.items, matches.count, why);
    free(matches.items);
    return good;
}

bool comparison_advance(store *transaction, const batch_record *batch, failure *why) {
    progress so_far;
    bool good = load_progress(transaction, batch, &so_far, why);
    if (good && (so_far.found != VERDICT_OPEN || so_far.pairs_lost >= MOST_LOST_PAIRS)) {
        good = store_end_comparison(transaction, batch->id,
                                    so_far.found == VERDICT_OPEN ? "failed" : "finished", why);
    } else if (good) {
        good = queue_pairs(transaction, batch, &so_far, why);
    }
    free(so_far.opponents.items);
    return good;
}

bool comparison_tend(store *db, int64_t batch_id, failure *why) {
    store *transaction = store_begin(db, why);
    batch_record batch = {0};
    bool good = transaction != NULL &&
                store_get_batch(transaction, &FIRST_ADMIN, batch_id, &batch, why) &&
                (!batch.is_running || comparison_advance(transaction, &batch, why));
    batch_record_free(&batch);
    return store_end(transaction, good, why);
}

static double movement_of(const opponent *met) {
    return pairing_share(&met->sums[0]) - pairing_share(&met->sums[1]);
}

static int compare_movements(const void *left, const void *right) {
    double order = fabs(movement_of(right)) - fabs(movement_of(left));
    return (order > 0) - (order < 0);
}

static json_t *opponents_json(progress *so_far, const json_t *names) {
    json_t *rows = json_array();
    if (so_far->opponents.count > 0) {
        qsort(so_far->opponents.items, so_far->opponents.count, sizeof(opponent),
              compare_movements);
    }
    for (size_t i = 0; i < so_far->opponents.count; i++) {
        const opponent *met = &so_far->opponents.items[i];
        json_t *row = batch_identity(names, met->bot_id);
        json_object_update_new(
            row,
            json_pack("{so so so sI}", "aps", json_measure(pairing_share(&met->sums[0])),
                      "baseline_aps", json_measure(pairing_share(&met->sums[1])), "difference",
                      json_measure(movement_of(met)), "pairs", (json_int_t)met->sums[0].battles));
        json_array_append_new(rows, row);
    }
    return rows;
}

json_t *comparison_report(store *db, const batch_record *batch, failure *why) {
    progress so_far;
    json_t *names =
        load_progress(db, batch, &so_far, why) ? store_name_batch_bots(db, batch->id, why) : NULL;
    json_t *report = NULL;
    if (names != NULL) {
        const sequential_test *test = &so_far.test;
        double radius = sequential_radius(test);
        report = json_pack(
            "{so so ss? so so so sI sI sf sf so}", "candidate",
            batch_identity(names, json_integer_value(json_array_get(batch->bots, 0))), "baseline",
            batch_identity(names, json_integer_value(json_array_get(batch->bots, 1))), "verdict",
            verdict_name(so_far.found), "difference",
            json_measure(test->count > 0 ? test->mean : NAN), "low",
            json_measure(test->mean - radius), "high", json_measure(test->mean + radius), "pairs",
            (json_int_t)test->count, "max_pairs", (json_int_t)test->most, "margin", test->margin,
            "confidence", test->confidence, "movers", opponents_json(&so_far, names));
    }
    json_decref(names);
    free(so_far.opponents.items);
    return report;
}
