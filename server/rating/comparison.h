/*
 * Two bots against the same opponents on the same seeds, pair of matches by pair of matches, until
 * a sequential test has a verdict on the difference of their shares.
 */
#pragma once

#include "base/json.h"
#include "base/memory.h"
#include "rating/pairing.h"
#include "rating/sequential.h"

enum { COMPARISON_MAX_PAIRS = 10000 };

typedef struct {
    int64_t bot_id;
    pairing sums[2]; /* the two bots', against this opponent */
} comparison_opponent;

typedef struct {
    sequential_test test;
    verdict found;
    LIST(comparison_opponent) opponents;
} comparison;

/* Reads "margin", "confidence" and "max_pairs", or takes their defaults. */
bool comparison_read_test(const json_t *fields, size_t opponent_count, sequential_test *test,
                          failure *why);

comparison comparison_begin(sequential_test test, size_t opponent_count);
void comparison_free(comparison *self);

/* Each sweep meets every opponent once, in an order of its own. */
size_t comparison_opponent_of_pair(int64_t seed, size_t opponent_count, size_t pair);

/*
 * Takes the sides of the candidate's match and of the baseline's, each with that bot first. Pairs
 * must come in the order they began: in the order they end, quick kills would weigh more.
 */
void comparison_add_pair(comparison *self, const battle_side *const sides[2], int entrant_count);

/*
 * A new object: the verdict so far, its interval, and the opponents, those that moved most first.
 * `identities` maps each bot's id, as text, to the fields that name it.
 */
json_t *comparison_json(comparison *self, const int64_t bot_ids[2], const json_t *identities);

/* A new object with those fields. */
json_t *identity_of(const json_t *identities, int64_t bot_id);
