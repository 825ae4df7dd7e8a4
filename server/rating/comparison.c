#include "rating/comparison.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/rng.h"

enum { FEWEST_PAIRS = 8, USUAL_MAX_PAIRS = 1000 };

bool comparison_read_test(const json_t *fields, size_t opponent_count, sequential_test *test,
                          failure *why) {
    int most = opponent_count > USUAL_MAX_PAIRS ? (int)opponent_count : USUAL_MAX_PAIRS;
    *test = (sequential_test){.confidence = 0.95, .margin = 1};
    bool good =
        json_read_number(fields, "confidence", &test->confidence, why) &&
        ((test->confidence >= 0.5 && test->confidence <= 0.9999) ||
         FAIL(why, FAILURE_INVALID, "confidence must be from 0.5 to 0.9999")) &&
        json_read_number(fields, "margin", &test->margin, why) &&
        ((test->margin > 0 && test->margin <= 50) ||
         FAIL(why, FAILURE_INVALID, "margin must be above 0, and at most 50 points")) &&
        json_read_range(fields, "max_pairs", (int)opponent_count, COMPARISON_MAX_PAIRS, &most, why);
    test->most = most;
    return good;
}

comparison comparison_begin(sequential_test test, size_t opponent_count) {
    test.fewest = opponent_count > FEWEST_PAIRS ? (int64_t)opponent_count : FEWEST_PAIRS;
    return (comparison){.test = test};
}

void comparison_free(comparison *self) {
    free(self->opponents.items);
}

size_t comparison_opponent_of_pair(int64_t seed, size_t opponent_count, size_t pair) {
    assert(opponent_count > 0);
    int64_t *order = memory_new(opponent_count, sizeof *order);
    for (size_t i = 0; i < opponent_count; i++) {
        order[i] = (int64_t)i;
    }
    rng chance = rng_stream(~(uint64_t)seed, pair / opponent_count);
    rng_shuffle(&chance, order, opponent_count);
    size_t chosen = (size_t)order[pair % opponent_count];
    free(order);
    return chosen;
}

static comparison_opponent *opponent_with(comparison *self, int64_t bot_id) {
    for (size_t i = 0; i < self->opponents.count; i++) {
        if (self->opponents.items[i].bot_id == bot_id) {
            return &self->opponents.items[i];
        }
    }
    LIST_ADD(&self->opponents, (comparison_opponent){.bot_id = bot_id});
    return &self->opponents.items[self->opponents.count - 1];
}

void comparison_add_pair(comparison *self, const battle_side *const sides[2], int entrant_count) {
    pairing sums[2] = {0};
    for (int other = 1; other < entrant_count; other++) {
        comparison_opponent *met = opponent_with(self, sides[0][other].bot_id);
        for (int i = 0; i < 2; i++) {
            pairing_add(&sums[i], sides[i][0], sides[i][other]);
            pairing_add(&met->sums[i], sides[i][0], sides[i][other]);
        }
    }
    sequential_add(&self->test, pairing_share(&sums[0]) - pairing_share(&sums[1]));
    self->found = sequential_verdict(&self->test);
}

json_t *identity_of(const json_t *identities, int64_t bot_id) {
    char key[24];
    snprintf(key, sizeof key, "%lld", (long long)bot_id);
    json_t *identity = json_object();
    json_object_update(identity, json_object_get(identities, key));
    return identity;
}

static double movement_of(const comparison_opponent *met) {
    return pairing_share(&met->sums[0]) - pairing_share(&met->sums[1]);
}

static int compare_movements(const void *left, const void *right) {
    double order = fabs(movement_of(right)) - fabs(movement_of(left));
    return (order > 0) - (order < 0);
}

static json_t *opponents_json(comparison *self, const json_t *identities) {
    json_t *rows = json_array();
    if (self->opponents.count > 0) {
        qsort(self->opponents.items, self->opponents.count, sizeof *self->opponents.items,
              compare_movements);
    }
    for (size_t i = 0; i < self->opponents.count; i++) {
        const comparison_opponent *met = &self->opponents.items[i];
        json_t *row = identity_of(identities, met->bot_id);
        json_object_update_new(
            row,
            json_pack("{so so so sI}", "aps", json_measure(pairing_share(&met->sums[0])),
                      "baseline_aps", json_measure(pairing_share(&met->sums[1])), "difference",
                      json_measure(movement_of(met)), "pairs", (json_int_t)met->sums[0].battles));
        json_array_append_new(rows, row);
    }
    return rows;
}

/* Two shares cannot differ by more than 100. */
static json_t *bound_json(double bound) {
    return isfinite(bound) ? json_measure(fmax(-100, fmin(100, bound))) : json_null();
}

json_t *comparison_json(comparison *self, const int64_t bot_ids[2], const json_t *identities) {
    const sequential_test *test = &self->test;
    double radius = sequential_radius(test);
    return json_pack(
        "{so so ss? so so so sI sI sf sf so}", "candidate", identity_of(identities, bot_ids[0]),
        "baseline", identity_of(identities, bot_ids[1]), "verdict", verdict_name(self->found),
        "difference", json_measure(test->count > 0 ? test->mean : NAN), "low",
        bound_json(test->mean - radius), "high", bound_json(test->mean + radius), "pairs",
        (json_int_t)test->count, "max_pairs", (json_int_t)test->most, "margin", test->margin,
        "confidence", test->confidence, "movers", opponents_json(self, identities));
}
