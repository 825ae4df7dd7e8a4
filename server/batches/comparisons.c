#include "batches/comparisons.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "accounts/accounts.h"
#include "base/memory.h"
#include "base/rng.h"
#include "base/text.h"
#include "batches/batch_request.h"
#include "batches/batches.h"
#include "batches/comparisons.sql.h"
#include "db/sql.h"
#include "http/work_queue.h"
#include "matches/matches.h"
#include "matches/scores.h"
#include "play/summary.h"
#include "rating/fixture.h"
#include "rating/pairing.h"
#include "rating/sequential.h"

enum { COMPARISON_MAX_PAIRS = 10000, COMPARISONS_PER_AUTHOR = 10 };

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
} comparison_progress;

static opponent *opponent_with(comparison_progress *so_far, int64_t bot_id) {
    for (size_t i = 0; i < so_far->opponents.count; i++) {
        if (so_far->opponents.items[i].bot_id == bot_id) {
            return &so_far->opponents.items[i];
        }
    }
    LIST_ADD(&so_far->opponents, (opponent){.bot_id = bot_id});
    return &so_far->opponents.items[so_far->opponents.count - 1];
}

static void add_pair(comparison_progress *so_far, const match_scores pair[2]) {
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

/*
 * Pairs count in the order they were queued. In the order they end, quick kills would weigh more.
 */
static void review(const score_sheet *sheet, comparison_progress *so_far) {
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

static bool load_progress(database *db, const batch_record *batch, comparison_progress *so_far,
                          failure *why) {
    *so_far = (comparison_progress){.test = batch->test};
    int64_t opponent_count = (int64_t)json_array_size(batch->opponents);
    so_far->test.fewest = opponent_count > FEWEST_PAIRS ? opponent_count : FEWEST_PAIRS;
    score_sheet sheet;
    bool good = score_sheet_read(db, &(match_selection){.batch_id = batch->id}, &sheet, why);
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

static bool queue_pairs(database *transaction, const batch_record *batch,
                        const comparison_progress *so_far, failure *why) {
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

/* Queues more pairs, or winds it up. It follows batch_lock(). */
static bool comparison_advance(database *transaction, const batch_record *batch, failure *why) {
    comparison_progress so_far;
    bool good = load_progress(transaction, batch, &so_far, why);
    if (good && (so_far.found != VERDICT_OPEN || so_far.pairs_lost >= MOST_LOST_PAIRS)) {
        good = batch_end(transaction, batch->id,
                         so_far.found == VERDICT_OPEN ? "failed" : "finished", why);
    } else if (good) {
        good = queue_pairs(transaction, batch, &so_far, why);
    }
    free(so_far.opponents.items);
    return good;
}

static double movement_of(const opponent *met) {
    return pairing_share(&met->sums[0]) - pairing_share(&met->sums[1]);
}

static int compare_movements(const void *left, const void *right) {
    double order = fabs(movement_of(right)) - fabs(movement_of(left));
    return (order > 0) - (order < 0);
}

static json_t *opponents_json(comparison_progress *so_far, const json_t *names) {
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

/*
 * A new object: the verdict so far, its interval, and the opponents, those that moved most first.
 */
static json_t *comparison_report(database *db, const batch_record *batch, failure *why) {
    comparison_progress so_far;
    json_t *names =
        load_progress(db, batch, &so_far, why) ? batch_name_bots(db, batch->id, why) : NULL;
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

static bool advance_if_running(database *db, const json_t *batch_id, failure *why) {
    database *transaction = db_begin(db, why);
    batch_record batch = {0};
    bool good = transaction != NULL &&
                batch_lock(transaction, &FIRST_ADMIN, json_integer_value(batch_id), &batch, why) &&
                (!batch.is_running || comparison_advance(transaction, &batch, why));
    batch_record_free(&batch);
    return db_end(transaction, good, why);
}

const scheduled_task COMPARISON_TASK = {"advance a comparison", "batch_id", SQL_LIST_RUNNING,
                                        advance_if_running, NULL};

/* The batch is read first: once it says "finished", the report cannot lag behind it. */
static bool answer_comparison(http_request *req, const batch_record *record, int status) {
    json_t *batch = batch_present(req, record->id);
    json_t *report = batch == NULL ? NULL : comparison_report(req->db, record, &req->why);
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
    return respond_json(req, status, answer);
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

/* The quota's lock keeps this count true as well. */
static bool check_room(http_request *req) {
    int64_t running = 0;
    return quota_check_matches(req, 2) &&
           sql_take_int(SQL(req->db, &req->why, SQL_COUNT_RUNNING, sql_int(req->who.account_id)),
                        "count", &running) &&
           (running < COMPARISONS_PER_AUTHOR ||
            policy_allows(&req->who, ACTION_EXCEED_QUOTA, NO_FACTS) ||
            FAIL_AS(&req->why, CODE_QUOTA_EXCEEDED, "you may have %d comparisons running at once",
                    COMPARISONS_PER_AUTHOR));
}

static bool read_comparison(http_request *req, batch_record *batch, const char **title) {
    static const char *const FIELDS[] = {"candidate", "baseline",   "margin", "confidence",
                                         "max_pairs", BATCH_FIELDS, NULL};
    json_t *bots =
        json_pack("[OO]", json_field(req->json, "candidate"), json_field(req->json, "baseline"));
    bool good = json_check_fields(req->json, FIELDS, &req->why) &&
                (bots != NULL ||
                 FAIL(&req->why, FAILURE_INVALID, "candidate and baseline must both be given")) &&
                batch_request_read(req, bots, batch, title) &&
                read_test(req->json, json_array_size(batch->opponents), &batch->test, &req->why);
    json_decref(bots);
    batch->is_comparison = batch->settings.seed_requested = true;
    return good;
}

static bool handle_add_comparison(http_request *req) {
    batch_record batch = {0};
    const char *title = "";
    bool good = read_comparison(req, &batch, &title) && check_room(req) &&
                batch_add(req, &batch, title) && comparison_advance(req->db, &batch, &req->why) &&
                answer_comparison(req, &batch, MHD_HTTP_ACCEPTED);
    req->location = text_format(API_PREFIX "/comparisons/%lld", (long long)batch.id);
    batch_record_free(&batch);
    return good;
}

static bool handle_get_comparison(http_request *req) {
    batch_record batch;
    bool good = batch_get(req->db, &req->who, req->ids[0], &batch, &req->why) &&
                (batch.is_comparison || FAIL(&req->why, FAILURE_NOT_FOUND,
                                             "batch %lld is no comparison", (long long)batch.id)) &&
                batch_wait(req, batch.id) && answer_comparison(req, &batch, MHD_HTTP_OK);
    batch_record_free(&batch);
    return good;
}

// clang-format off
const route COMPARISON_ROUTES[] = {
    {"POST", API_PREFIX "/comparisons",   handle_add_comparison, ACTION_USE_ACCOUNT,
     .body = BODY_JSON, .cost = COST_BATCH},
    {"GET",  API_PREFIX "/comparisons/#", handle_get_comparison, ACTION_USE_ACCOUNT,
     .parameters = {"wait"}},
    {0},
};
// clang-format on
