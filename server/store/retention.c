#include "store/retention.h"

#include "base/log.h"
#include "store/sql.h"

enum { MATCHES_PER_STEP = 500 };

#define IS_PRUNABLE "ended_at IS NOT NULL AND pruned_at IS NULL AND NOT pinned"

/* The rounds of lost attempts go too. */
#define PRUNE(condition)                                                                           \
    "WITH pruned AS ("                                                                             \
    "  UPDATE match SET pruned_at = coalesce(pruned_at, now())"                                    \
    "   WHERE ended_at IS NOT NULL AND NOT pinned AND " condition " RETURNING id"                  \
    "), emptied AS ("                                                                              \
    "  UPDATE round SET recording = NULL, debug_track = NULL, log = '[]'"                          \
    "   WHERE match_id = ANY (ARRAY(TABLE pruned))"                                                \
    ") SELECT count(*) FROM pruned"

/* Done here rather than as matches end, so that only a server with a size budget pays for it. */
static bool measure(store *db, int64_t *count, failure *why) {
    return sql_take_int(
        SQL(db, why,
            "WITH measured AS ("
            "  UPDATE match SET replay_bytes = ("
            "         SELECT coalesce(sum(pg_column_size(recording) + pg_column_size(log)"
            "                             + coalesce(pg_column_size(debug_track), 0)), 0)"
            "           FROM round WHERE match_id = id)"
            "   WHERE id = ANY (ARRAY(SELECT id FROM match"
            "                          WHERE " IS_PRUNABLE " AND replay_bytes IS NULL"
            "                          LIMIT $1 FOR NO KEY UPDATE SKIP LOCKED)) RETURNING id"
            ") SELECT count(*) FROM measured",
            sql_int(MATCHES_PER_STEP)),
        "count", count);
}

/* What is due depends only on what is newer, so two who prune at once cannot overdo it. */
static bool prune_due(store *db, const retention_policy *policy, int64_t *count, failure *why) {
    return sql_take_int(
        SQL(db, why,
            PRUNE("id = ANY (ARRAY("
                  "  SELECT id FROM match WHERE " IS_PRUNABLE " AND ended_at <= greatest("
                  "         now() - make_interval(days => $1::integer), ("
                  "         SELECT ended_at FROM ("
                  "                SELECT ended_at, sum(replay_bytes)"
                  "                       OVER (ORDER BY ended_at DESC ROWS UNBOUNDED PRECEDING)"
                  "                  FROM match WHERE " IS_PRUNABLE " AND $2 IS NOT NULL"
                  "                ) AS newer WHERE sum > $2 ORDER BY ended_at DESC LIMIT 1))"
                  "   ORDER BY ended_at LIMIT $3 FOR NO KEY UPDATE SKIP LOCKED))"),
            sql_id(policy->days), sql_id(policy->bytes), sql_int(MATCHES_PER_STEP)),
        "count", count);
}

bool store_enforce_retention(store *db, const retention_policy *policy, bool *has_more,
                             failure *why) {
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

bool store_prune_replay(store *db, int64_t match_id, failure *why) {
    int64_t count = 0;
    return sql_take_int(SQL(db, why, PRUNE("id = $1"), sql_int(match_id)), "count", &count) &&
           (count > 0 || FAIL(why, FAILURE_CONFLICT, "match %lld has not ended, or is pinned",
                              (long long)match_id));
}

bool store_pin_replay(store *db, int64_t match_id, bool is_pinned, failure *why) {
    bool is_done = false;
    return sql_take_any(SQL(db, why,
                            "UPDATE match SET pinned = $2"
                            " WHERE id = $1 AND (pruned_at IS NULL OR NOT $2) RETURNING id",
                            sql_int(match_id), sql_bool(is_pinned)),
                        &is_done) &&
           (is_done || FAIL(why, FAILURE_GONE, "the replay of match %lld has been pruned already",
                            (long long)match_id));
}
