/* A batch's matches, and what they come to. */
#pragma once

#include "rating/fixture.h"
#include "store/batches.h"

enum { BATCH_MAX_MATCHES = 50000 };

/* One of its bots, in the first seats, against one of its opponents. */
fixture batch_fixture(const batch_record *batch, size_t bot, size_t opponent, int64_t seed);

/* The seed with that number among those that follow from the batch's own. */
int64_t batch_seed(const batch_record *batch, uint64_t number);

bool batch_queue_some(store *transaction, const batch_record *batch, const fixture *matches,
                      size_t count, failure *why);

/* Every bot meets every opponent once before any meets one again, so early results are balanced. */
bool batch_queue_all(store *transaction, const batch_record *batch, failure *why);

/* A new list: the measures of each of its bots, overall and against each opponent. */
json_t *batch_summary(store *db, const batch_record *batch, failure *why);

/* A new {bot_id, name, version}, given what store_name_batch_bots() returned. */
json_t *batch_identity(const json_t *names, int64_t bot_id);
