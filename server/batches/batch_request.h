/* What a batch or a comparison was ordered to play, and reading that from a request. */
#pragma once

#include "http/request.h"
#include "play/settings.h"
#include "play/settings_json.h"
#include "rating/sequential.h"

typedef struct {
    int64_t id, owner_id;
    match_settings settings; /* its matches' seeds follow from this one's, if that was requested */
    json_t *bots;            /* ids */
    json_t *opponents;       /* lists of ids, each the other entrants of a match */
    int repeats;
    bool has_memory;

    bool is_comparison;
    sequential_test test; /* without observations */
    bool is_running;      /* a comparison that has yet to be wound up */
} batch_record;

void batch_record_free(batch_record *batch);

#define BATCH_FIELDS "opponents", "title", "preset", "seed", MATCH_SETTINGS_FIELDS

/* Takes `bots`, a list of references, and the rest from the body. Free the batch in any case. */
bool batch_request_read(http_request *req, const json_t *bots, batch_record *batch,
                        const char **title);
