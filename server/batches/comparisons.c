#include "batches/comparisons.h"

#include <stdlib.h>

#include "accounts/accounts.h"
#include "base/memory.h"
#include "base/text.h"
#include "batches/batch_request.h"
#include "batches/batches.h"
#include "batches/comparisons.sql.h"
#include "db/sql.h"
#include "http/work_queue.h"
#include "matches/matches.h"
#include "matches/scores.h"
#include "play/summary.h"
#include "rating/comparison.h"
#include "rating/fixture.h"

enum { COMPARISONS_PER_AUTHOR = 10 };

enum {
    MOST_LOST_PAIRS = 3, /* with a match that failed or was cancelled; then the comparison fails */
    SPARE_MATCHES = 2,   /* queued beyond the number that are running */
};

typedef struct {
    comparison findings;
    int pairs_begun, pairs_lost;
    size_t queued, running;
} comparison_progress;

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
        if (!is_unbroken || so_far->findings.found != VERDICT_OPEN) {
            continue;
        }
        if (pair[0].state == MATCH_FINISHED && pair[1].state == MATCH_FINISHED) {
            comparison_add_pair(&so_far->findings,
                                (const battle_side *[]){pair[0].sides, pair[1].sides},
                                pair[0].entrant_count);
        } else {
            so_far->pairs_lost++;
        }
    }
}

/* Free its findings in any case. */
static bool load_progress(database *db, const batch_record *batch, comparison_progress *so_far,
                          failure *why) {
    *so_far = (comparison_progress){
        .findings = comparison_begin(batch->test, json_array_size(batch->opponents))};
    score_sheet sheet;
    bool good = score_sheet_read(db, &(match_selection){.batch_id = batch->id}, &sheet, why);
    review(&sheet, so_far);
    score_sheet_free(&sheet);
    return good;
}

static bool queue_pairs(database *transaction, const batch_record *batch,
                        const comparison_progress *so_far, failure *why) {
    LIST(fixture) matches = {0};
    for (int pair = so_far->pairs_begun;
         pair - so_far->pairs_lost < batch->test.most &&
         so_far->queued + matches.count < SPARE_MATCHES + so_far->running;
         pair++) {
        size_t opponent = comparison_opponent_of_pair(
            batch->settings.seed, json_array_size(batch->opponents), (size_t)pair);
        for (size_t bot = 0; bot < 2; bot++) {
            LIST_ADD(&matches,
                     batch_fixture(batch, bot, opponent, batch_seed(batch, (uint64_t)pair)));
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
    const char *found = verdict_name(so_far.findings.found);
    if (good && found != NULL) {
        good = sql_done(
                   SQL(transaction, why, SQL_NOTE_VERDICT, sql_int(batch->id), sql_text(found))) &&
               batch_end(transaction, batch->id, "finished", why);
    } else if (good && so_far.pairs_lost >= MOST_LOST_PAIRS) {
        good = batch_end(transaction, batch->id, "failed", why);
    } else if (good && batch->is_running) {
        good = queue_pairs(transaction, batch, &so_far, why);
    }
    comparison_free(&so_far.findings);
    return good;
}

static json_t *comparison_report(database *db, const batch_record *batch, failure *why) {
    comparison_progress so_far;
    json_t *names =
        load_progress(db, batch, &so_far, why) ? batch_name_bots(db, batch->id, why) : NULL;
    int64_t ids[] = {json_integer_value(json_array_get(batch->bots, 0)),
                     json_integer_value(json_array_get(batch->bots, 1))};
    json_t *report = names == NULL ? NULL : comparison_json(&so_far.findings, ids, names);
    json_decref(names);
    comparison_free(&so_far.findings);
    return report;
}

static bool lock_and_advance(database *db, const json_t *batch_id, failure *why) {
    database *transaction = db_begin(db, why);
    batch_record batch = {0};
    bool good = transaction != NULL &&
                batch_lock(transaction, &FIRST_ADMIN, json_integer_value(batch_id), &batch, why) &&
                (!batch.is_comparison || comparison_advance(transaction, &batch, why));
    batch_record_free(&batch);
    return db_end(transaction, good, why);
}

const scheduled_task COMPARISON_TASK = {"advance a comparison", "batch_id", SQL_LIST_UNDECIDED,
                                        lock_and_advance, NULL};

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

static bool check_different(const batch_record *batch, failure *why) {
    const json_t *id = json_array_get(batch->bots, 0);
    return !json_equal(id, json_array_get(batch->bots, 1)) ||
           FAIL(why, FAILURE_INVALID,
                "both versions are the same bot, %lld. A name alone stands for its latest upload, "
                "so give the old one with its version or by its id",
                (long long)json_integer_value(id));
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
    bool good =
        json_check_fields(req->json, FIELDS, &req->why) &&
        (bots != NULL ||
         FAIL(&req->why, FAILURE_INVALID, "candidate and baseline must both be given")) &&
        batch_request_read(req, bots, batch, title) && check_different(batch, &req->why) &&
        comparison_read_test(req->json, json_array_size(batch->opponents), &batch->test, &req->why);
    json_decref(bots);
    batch->is_comparison = batch->is_running = batch->settings.seed_requested = true;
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

bool comparison_get(http_request *req, batch_record *batch) {
    return batch_get(req->db, &req->who, req->ids[0], batch, &req->why) &&
           (batch->is_comparison || FAIL(&req->why, FAILURE_NOT_FOUND,
                                         "batch %lld is no comparison", (long long)batch->id));
}

static bool handle_get_comparison(http_request *req) {
    batch_record batch;
    bool good = comparison_get(req, &batch) && batch_wait(req, batch.id) &&
                answer_comparison(req, &batch, MHD_HTTP_OK);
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
