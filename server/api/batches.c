/* The routes under /batches and /comparisons. */
#include "api/handlers.h"

#include "api/batch_request.h"
#include "api/listing.h"
#include "api/waiting.h"
#include "base/text.h"
#include "league/batch.h"
#include "league/comparison.h"

bool find_batch(exchange *call) {
    return store_get_batch(call->db, &call->who, call->ids[0], &call->batch, &call->why);
}

static json_t *describe_batch(exchange *call) {
    batch_filter filter = {call->who, call->batch.id};
    return listing_first(call, store_list_batches(call->db, &filter, LISTING_ONE, &call->why),
                         "batch");
}

static bool check_quota(exchange *call, size_t more) {
    return store_check_match_quota(call->db, &call->who, call->settings->usual_quota, (int64_t)more,
                                   &call->why);
}

bool handle_add_batch(exchange *call) {
    static const char *const FIELDS[] = {"bots", "repeats", BATCH_FIELDS, NULL};
    batch_record *batch = &call->batch;
    const char *title = "";
    if (!json_check_fields(call->json, FIELDS, &call->why) ||
        !batch_request_read(call, json_field(call->json, "bots"), batch, &title) ||
        !check_quota(call, json_array_size(batch->bots) * json_array_size(batch->opponents) *
                               (size_t)batch->repeats) ||
        !store_add_batch(call->db, batch, title, &call->why) ||
        !batch_queue_all(call->db, batch, &call->why)) {
        return false;
    }
    call->location = text_format(API_PREFIX "/batches/%lld", (long long)batch->id);
    return exchange_answer_json(call, MHD_HTTP_ACCEPTED, describe_batch(call));
}

static json_t *read_batches(exchange *call, store_page page) {
    return store_list_batches(call->db, &(batch_filter){.reader = call->who}, page, &call->why);
}

bool handle_list_batches(exchange *call) {
    return listing_answer(call, read_batches, NULL);
}

bool handle_get_batch(exchange *call) {
    return waiting_for_batch(call, call->batch.id) &&
           exchange_answer_json(call, MHD_HTTP_OK, describe_batch(call));
}

bool handle_cancel_batch(exchange *call) {
    return store_cancel_batch(call->db, call->batch.id, &call->why) &&
           exchange_answer_json(call, MHD_HTTP_OK, describe_batch(call));
}

/* A table cannot nest, so it has a row for each bot and opponent, and leaves the totals out. */
static json_t *flatten_summary(json_t *summary) {
    json_t *rows = summary == NULL ? NULL : json_array();
    for (size_t i = 0; i < json_array_size(summary); i++) {
        const json_t *bot = json_array_get(summary, i);
        const json_t *opponents = json_field(bot, "opponents");
        for (size_t j = 0; j < json_array_size(opponents); j++) {
            json_t *row = json_array_get(opponents, j);
            json_object_update_new(
                row, json_pack("{sO sO sO sO}", "opponent_name", json_field(row, "name"),
                               "opponent_version", json_field(row, "version"), "name",
                               json_field(bot, "name"), "version", json_field(bot, "version")));
            json_array_append(rows, row);
        }
    }
    json_decref(summary);
    return rows;
}

bool handle_batch_summary(exchange *call) {
    static const char *const COLUMNS[] = {"name", "version", "opponent_name", "opponent_version",
                                          "aps",  "aps_ci",  "survival",      "battles",
                                          NULL};
    bool as_csv = false;
    if (!listing_wants_csv(call, &as_csv)) {
        return false;
    }
    json_t *summary = batch_summary(call->db, &call->batch, &call->why);
    return listing_answer_whole(call, as_csv ? flatten_summary(summary) : summary, COLUMNS);
}

static json_t *read_results(exchange *call, store_page page) {
    return store_list_batch_results(call->db, call->batch.id, page, &call->why);
}

bool handle_batch_results(exchange *call) {
    static const char *const COLUMNS[] = {"match_id",
                                          "seed",
                                          "bot_id",
                                          "name",
                                          "version",
                                          "rank",
                                          "score",
                                          "survival",
                                          "last_survivor_bonus",
                                          "bullet_damage",
                                          "bullet_bonus",
                                          "ram_damage",
                                          "ram_bonus",
                                          "firsts",
                                          "seconds",
                                          "thirds",
                                          "skipped_turns",
                                          "outcome",
                                          "rules",
                                          NULL};
    return listing_answer(call, read_results, COLUMNS);
}

/* The batch is read first: once it says "finished", the report cannot lag behind it. */
static bool answer_comparison(exchange *call, int status) {
    json_t *batch = describe_batch(call);
    json_t *report = batch == NULL ? NULL : comparison_report(call->db, &call->batch, &call->why);
    if (report == NULL) {
        json_decref(batch);
        return false;
    }
    if (!text_equal(json_text_at(batch, "state"), "finished")) {
        json_object_set_new(report, "verdict", json_null());
    }
    json_t *answer =
        json_pack("{sO sO}", "id", json_field(batch, "id"), "state", json_field(batch, "state"));
    json_object_update_new(answer, report);
    json_object_set_new(answer, "batch", batch);
    return exchange_answer_json(call, status, answer);
}

static bool read_test(const json_t *body, size_t opponent_count, sequential_test *test,
                      failure *why) {
    int most = opponent_count > 1000 ? (int)opponent_count : 1000;
    *test = (sequential_test){.confidence = 0.95, .margin = 1};
    bool good =
        json_read_number(body, "confidence", &test->confidence, why) &&
        ((test->confidence >= 0.5 && test->confidence <= 0.9999) ||
         FAIL(why, FAILURE_INVALID, "confidence must be from 0.5 to 0.9999")) &&
        json_read_number(body, "margin", &test->margin, why) &&
        ((test->margin > 0 && test->margin <= 50) ||
         FAIL(why, FAILURE_INVALID, "margin must be above 0, and at most 50 points")) &&
        json_read_range(body, "max_pairs", (int)opponent_count, COMPARISON_MAX_PAIRS, &most, why);
    test->most = most;
    return good;
}

static bool check_room_for_comparison(exchange *call) {
    json_t *running =
        check_quota(call, 2)
            ? store_list_running_comparisons(call->db, call->who.account_id, &call->why)
            : NULL;
    bool has_room = running != NULL &&
                    (call->who.is_admin || json_array_size(running) < COMPARISONS_PER_AUTHOR ||
                     FAIL(&call->why, FAILURE_FORBIDDEN,
                          "you may have %d comparisons running at once", COMPARISONS_PER_AUTHOR));
    json_decref(running);
    return has_room;
}

bool handle_add_comparison(exchange *call) {
    static const char *const FIELDS[] = {"candidate", "baseline",   "margin", "confidence",
                                         "max_pairs", BATCH_FIELDS, NULL};
    batch_record *batch = &call->batch;
    const char *title = "";
    json_t *bots =
        json_pack("[OO]", json_field(call->json, "candidate"), json_field(call->json, "baseline"));
    bool good =
        json_check_fields(call->json, FIELDS, &call->why) &&
        (bots != NULL ||
         FAIL(&call->why, FAILURE_INVALID, "candidate and baseline must both be given")) &&
        batch_request_read(call, bots, batch, &title) &&
        read_test(call->json, json_array_size(batch->opponents), &batch->test, &call->why) &&
        check_room_for_comparison(call);
    json_decref(bots);
    batch->is_comparison = batch->settings.seed_requested = true;
    if (!good || !store_add_batch(call->db, batch, title, &call->why) ||
        !comparison_advance(call->db, batch, &call->why)) {
        return false;
    }
    call->location = text_format(API_PREFIX "/comparisons/%lld", (long long)batch->id);
    return answer_comparison(call, MHD_HTTP_ACCEPTED);
}

bool handle_get_comparison(exchange *call) {
    return (call->batch.is_comparison ||
            FAIL(&call->why, FAILURE_NOT_FOUND, "batch %lld is no comparison",
                 (long long)call->batch.id)) &&
           waiting_for_batch(call, call->batch.id) && answer_comparison(call, MHD_HTTP_OK);
}
