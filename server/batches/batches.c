#include "batches/batches.h"

#include <stdlib.h>

#include "accounts/accounts.h"
#include "base/memory.h"
#include "base/rng.h"
#include "base/text.h"
#include "batches/batches.sql.h"
#include "bots/bots.h"
#include "db/sql.h"
#include "engine/frame.h"
#include "events/waiting.h"
#include "events/wakeup.h"
#include "http/lists.h"
#include "http/work_queue.h"
#include "matches/matches.h"
#include "matches/orders.h"
#include "matches/scores.h"
#include "play/settings.h"
#include "play/settings_json.h"
#include "play/summary.h"
#include "policy/visibility.h"
#include "rating/comparison.h"
#include "rating/pairing.h"
#include "rating/standings.h"

enum { MATCHES_PER_STATEMENT = 1000 };

static bool read_batch(sql_row row, batch_record *batch, failure *why) {
    *batch = (batch_record){
        .id = row_int64(row, "id"),
        .owner_id = row_int64(row, "owner_id"),
        .settings = match_default_settings(),
        .bots = row_json(row, "bots"),
        .opponents = row_json(row, "opponents"),
        .repeats = row_int(row, "repeats"),
        .has_memory = row_bool(row, "memory"),
        .is_comparison = row_int64(row, "batch_id") != 0,
        .test = {.confidence = row_real(row, "confidence"),
                 .margin = row_real(row, "margin"),
                 .most = row_int(row, "max_pairs")},
        .is_running = row_bool(row, "is_running"),
    };
    json_t *settings = row_json(row, "settings");
    bool good = match_settings_read(settings, &batch->settings, why);
    json_decref(settings);
    return good;
}

bool batch_end(database *transaction, int64_t id, const char *state, failure *why) {
    return sql_done(SQL(transaction, why, SQL_END_COMPARISON, sql_int(id), sql_text(state))) &&
           matches_cancel(transaction, &(match_selection){.batch_id = id}, why);
}

json_t *batch_name_bots(database *db, int64_t id, failure *why) {
    return sql_take_object(SQL(db, why, SQL_NAME_BOTS, sql_int(id)));
}

bool batch_add(http_request *req, batch_record *batch, const char *title) {
    return bots_hold(req->db, &req->who, json_pack("[OO]", batch->bots, batch->opponents),
                     &req->why) &&
           sql_take_int(SQL(req->db, &req->why, SQL_ADD_BATCH, sql_int(batch->owner_id),
                            sql_text(title), sql_json(match_settings_json(&batch->settings)),
                            sql_json(json_incref(batch->bots)),
                            sql_json(json_incref(batch->opponents)), sql_int(batch->repeats),
                            sql_bool(batch->is_comparison), sql_real(batch->test.margin),
                            sql_real(batch->test.confidence), sql_int(batch->test.most),
                            sql_bool(batch->has_memory)),
                        "id", &batch->id);
}

bool batch_get(database *db, const caller *reader, int64_t id, batch_record *found, failure *why) {
    *found = (batch_record){0};
    sql_rows *rows = SQL(db, why, SQL_GET_BATCH, sql_reader(reader), sql_int(id));
    bool good = rows != NULL &&
                (sql_count(rows) > 0 ||
                 FAIL(why, FAILURE_NOT_FOUND, "you have no batch %lld", (long long)id)) &&
                read_batch((sql_row){rows, 0}, found, why);
    sql_free(rows);
    return good;
}

bool batch_lock(database *transaction, const caller *reader, int64_t id, batch_record *found,
                failure *why) {
    *found = (batch_record){0};
    return sql_done(SQL(transaction, why, SQL_LOCK_BATCH, sql_int(id))) &&
           batch_get(transaction, reader, id, found, why);
}

static json_t *list_batches(http_request *req, int64_t id, db_page page) {
    return sql_take_list(SQL(req->db, &req->why, SQL_LIST_BATCHES, sql_reader(&req->who),
                             sql_id(id), sql_id(page.after), sql_int(page.limit)));
}

json_t *batch_present(http_request *req, int64_t id) {
    return list_first(req, list_batches(req, id, ONE_ITEM), "batch");
}

bool batch_wait(http_request *req, int64_t id) {
    return request_wait(req, SQL_HAS_BATCH_ENDED, id, WAKEUP_ANY_MATCH);
}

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

bool batch_queue_some(database *transaction, const batch_record *batch, const fixture *matches,
                      size_t count, failure *why) {
    match_order order = {.settings = batch->settings,
                         .owner_id = batch->owner_id,
                         .batch_id = batch->id,
                         .has_memory = batch->has_memory};
    return count == 0 || matches_add(transaction, &order, matches, count, NULL, why);
}

/* Every bot meets every opponent once before any meets one again, so early results are balanced. */
static bool batch_queue_all(database *transaction, const batch_record *batch, failure *why) {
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
                              with_measures(identity_of(names, first->rival.bot_id), &alone));
    }
    json_t *row = with_measures(identity_of(names, bot_id), &overall);
    json_object_set_new(row, "opponents", opponents);
    return row;
}

/* A new list: the measures of each of its bots, overall and against each opponent. */
static json_t *batch_summary(database *db, const batch_record *batch, failure *why) {
    score_sheet sheet;
    json_t *names = score_sheet_read(db, &(match_selection){.batch_id = batch->id}, &sheet, why)
                        ? batch_name_bots(db, batch->id, why)
                        : NULL;
    json_t *rows = names == NULL ? NULL : json_array();
    duel_list duels = list_duels(&sheet);
    for (const duel *next = duels.items;
         rows != NULL && duels.count > 0 && next != LIST_END(&duels);) {
        json_array_append_new(
            rows, take_bot(&next, duels.items + duels.count, names, batch->settings.rounds));
    }
    free(duels.items);
    json_decref(names);
    score_sheet_free(&sheet);
    return rows;
}

static bool handle_add_batch(http_request *req) {
    static const char *const FIELDS[] = {"bots", "repeats", "memory", BATCH_FIELDS, NULL};
    batch_record batch = {0};
    const char *title = "";
    bool good = json_check_fields(req->json, FIELDS, &req->why) &&
                batch_request_read(req, json_field(req->json, "bots"), &batch, &title) &&
                quota_check_matches(
                    req, (int64_t)(json_array_size(batch.bots) * json_array_size(batch.opponents)) *
                             batch.repeats) &&
                batch_add(req, &batch, title) && batch_queue_all(req->db, &batch, &req->why) &&
                respond_json(req, MHD_HTTP_ACCEPTED, batch_present(req, batch.id));
    req->location = text_format(API_PREFIX "/batches/%lld", (long long)batch.id);
    batch_record_free(&batch);
    return good;
}

static json_t *read_batches(http_request *req, db_page page) {
    return list_batches(req, 0, page);
}

static bool handle_list_batches(http_request *req) {
    return respond_list(req, read_batches, NULL);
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

static bool check_visible(http_request *req) {
    batch_record batch;
    bool found = batch_get(req->db, &req->who, req->ids[0], &batch, &req->why);
    batch_record_free(&batch);
    return found;
}

static bool handle_get_batch(http_request *req) {
    return check_visible(req) && batch_wait(req, req->ids[0]) &&
           respond_json(req, MHD_HTTP_OK, batch_present(req, req->ids[0]));
}

/* It does nothing to one that has ended. */
static bool handle_cancel_batch(http_request *req) {
    batch_record batch;
    bool has_ended = false;
    bool good =
        batch_lock(req->db, &req->who, req->ids[0], &batch, &req->why) &&
        request_authorize(req, (policy_facts){.owner_id = batch.owner_id}) &&
        sql_take_any(SQL(req->db, &req->why, SQL_HAS_BATCH_ENDED, sql_int(batch.id)), &has_ended) &&
        (has_ended || (sql_done(SQL(req->db, &req->why, SQL_MARK_CANCELLED, sql_int(batch.id))) &&
                       batch_end(req->db, batch.id, "cancelled", &req->why))) &&
        respond_json(req, MHD_HTTP_OK, batch_present(req, batch.id));
    batch_record_free(&batch);
    return good;
}

static bool handle_batch_summary(http_request *req) {
    static const char *const COLUMNS[] = {"name", "version", "opponent_name", "opponent_version",
                                          "aps",  "aps_ci",  "survival",      "battles",
                                          NULL};
    batch_record batch;
    bool as_csv = false;
    json_t *summary = batch_get(req->db, &req->who, req->ids[0], &batch, &req->why) &&
                              list_wants_csv(req, &as_csv)
                          ? batch_summary(req->db, &batch, &req->why)
                          : NULL;
    batch_record_free(&batch);
    return respond_whole_list(req, as_csv ? flatten_summary(summary) : summary, COLUMNS);
}

static json_t *read_results(http_request *req, db_page page) {
    return sql_take_list(SQL(req->db, &req->why, SQL_LIST_BATCH_RESULTS, sql_int(req->ids[0]),
                             sql_int(page.after), sql_int(page.limit), sql_int(MAX_SEATS)));
}

static bool handle_batch_results(http_request *req) {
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
    return check_visible(req) && respond_list(req, read_results, COLUMNS);
}

// clang-format off
const route BATCH_ROUTES[] = {
    {"POST", API_PREFIX "/batches",           handle_add_batch,     ACTION_USE_ACCOUNT,
     .body = BODY_JSON, .cost = COST_BATCH},
    {"GET",  API_PREFIX "/batches",           handle_list_batches,  ACTION_USE_ACCOUNT,
     .parameters = {PAGE_PARAMETERS}},
    {"GET",  API_PREFIX "/batches/#",         handle_get_batch,     ACTION_USE_ACCOUNT,
     .parameters = {"wait"}},
    {"POST", API_PREFIX "/batches/#/cancel",  handle_cancel_batch,  .action = ACTION_CHANGE_MATCH},
    {"GET",  API_PREFIX "/batches/#/summary", handle_batch_summary, ACTION_USE_ACCOUNT,
     .parameters = {TABLE_PARAMETERS}},
    {"GET",  API_PREFIX "/batches/#/results", handle_batch_results, ACTION_USE_ACCOUNT,
     .parameters = {TABLE_PARAMETERS}},
    {0},
};
// clang-format on
