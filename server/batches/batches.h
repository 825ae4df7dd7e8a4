/* Batches: many matches that are ordered at once. Their matches say how far they have come. */
#pragma once

#include "batches/batch_request.h"
#include "http/request.h"
#include "http/routes.h"
#include "policy/policy.h"
#include "rating/fixture.h"

/* Cancels the matches that are left. The state is "finished" or "failed". */
bool batch_end(database *transaction, int64_t id, const char *state, failure *why);

/* An object that maps the id of each bot in the batch, as text, to its identity. */
json_t *batch_name_bots(database *db, int64_t id, failure *why);

/* Sets its id, and holds its bots against being hidden or deleted. It queues nothing. */
bool batch_add(http_request *req, batch_record *batch, const char *title);

/* One that is not the reader's is not found. Free the record in any case. */
bool batch_get(database *db, const caller *reader, int64_t id, batch_record *found, failure *why);

/* The lock comes first and alone, or the comparison could be read as it was before the wait. */
bool batch_lock(database *transaction, const caller *reader, int64_t id, batch_record *found,
                failure *why);

/* A new reference, or NULL. */
json_t *batch_present(http_request *req, int64_t id);

/* Carries out ?wait=. */
bool batch_wait(http_request *req, int64_t id);

/* One of its bots, in the first seats, against one of its opponents. */
fixture batch_fixture(const batch_record *batch, size_t bot, size_t opponent, int64_t seed);

/* The seed with that number among those that follow from the batch's own. */
int64_t batch_seed(const batch_record *batch, uint64_t number);

bool batch_queue_some(database *transaction, const batch_record *batch, const fixture *matches,
                      size_t count, failure *why);

extern const route BATCH_ROUTES[];
