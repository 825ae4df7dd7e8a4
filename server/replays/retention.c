#include "replays/retention.h"

#include "base/log.h"
#include "base/text.h"
#include "db/sql.h"
#include "matches/matches.h"
#include "play/summary.h"
#include "replays/retention.sql.h"

enum { MATCHES_PER_STEP = 500 };

/* Done here rather than as matches end, so that only a server with a size budget pays for it. */
static bool measure(database *db, int64_t *count, failure *why) {
    return sql_take_int(SQL(db, why, SQL_MEASURE_REPLAYS, sql_int(MATCHES_PER_STEP)), "count",
                        count);
}

/* Releases the list of ids. It passes over those that are in play or pinned. */
static bool prune(database *db, json_t *ids, int64_t *count, failure *why) {
    return sql_take_int(SQL(db, why, SQL_PRUNE_REPLAYS, sql_json(ids)), "count", count);
}

static bool prune_due(database *db, const retention_policy *policy, int64_t *count, failure *why) {
    json_t *ids = sql_take_column(SQL(db, why, SQL_LIST_DUE_REPLAYS, sql_id(policy->days),
                                      sql_id(policy->bytes), sql_int(MATCHES_PER_STEP)));
    return ids != NULL && prune(db, ids, count, why);
}

bool retention_enforce(database *db, const retention_policy *policy, bool *has_more, failure *why) {
    int64_t measured = 0;
    int64_t pruned = 0;
    bool good = (policy->bytes == 0 || measure(db, &measured, why)) &&
                (measured == MATCHES_PER_STEP || prune_due(db, policy, &pruned, why));
    if (pruned > 0) {
        log_info("pruned the replays of %lld matches", (long long)pruned);
    }
    *has_more = measured == MATCHES_PER_STEP || pruned == MATCHES_PER_STEP;
    return good;
}

/* One that has been pruned cannot be pinned. */
static bool pin_replay(database *db, int64_t match_id, bool is_pinned, failure *why) {
    bool is_done = false;
    return sql_take_any(SQL(db, why, SQL_PIN_REPLAY, sql_int(match_id), sql_bool(is_pinned)),
                        &is_done) &&
           (is_done || FAIL(why, FAILURE_GONE, "the replay of match %lld has been pruned already",
                            (long long)match_id));
}

static bool prune_requested(http_request *req, const match_summary *match) {
    int64_t count = 0;
    return prune(req->db, json_pack("[I]", (json_int_t)match->id), &count, &req->why) &&
           (count > 0 || FAIL(&req->why, FAILURE_CONFLICT, "match %lld has not ended, or is pinned",
                              (long long)match->id)) &&
           respond_nothing(req);
}

static bool handle_prune_replay(http_request *req) {
    return match_with_requested(req, prune_requested);
}

static bool pin_requested(http_request *req, const match_summary *match) {
    return pin_replay(req->db, match->id, text_equal(req->method, "PUT"), &req->why) &&
           respond_nothing(req);
}

static bool handle_pin(http_request *req) {
    return match_with_requested(req, pin_requested);
}

// clang-format off
const route RETENTION_ROUTES[] = {
    {"DELETE", API_PREFIX "/matches/#/replay", handle_prune_replay, .action = ACTION_ADMINISTER},
    {"PUT",    API_PREFIX "/matches/#/pin",    handle_pin,          .action = ACTION_ADMINISTER},
    {"DELETE", API_PREFIX "/matches/#/pin",    handle_pin,          .action = ACTION_ADMINISTER},
    {0},
};
// clang-format on
