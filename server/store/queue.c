#include "store/queue.h"

#include <string.h>

#include "base/version.h"
#include "play/settings.h"
#include "store/ladder_results.h"
#include "store/results.h"

/* The fence: $1 and $2 are the claim. */
#define STILL_HELD "id = $1 AND attempt = $2 AND state = 'running'"

static bool fenced(sql_rows *rows, failure *why) {
    bool held = false;
    return sql_take_any(rows, &held) &&
           (held || FAIL(why, FAILURE_CONFLICT, "it was cancelled, or its lease ran out"));
}

/*
 * A lane is a share's single matches, or one of its batches. This finds the head of each lane that
 * is in use, hopping along the index, so a long queue costs no more than a short one.
 */
#define HEAD_WHERE(condition)                                                                      \
    "SELECT share_id, coalesce(batch_id, 0) AS lane, queue_time FROM match"                        \
    " WHERE state = 'queued' AND " condition " ORDER BY 1, 2, 3 LIMIT 1"
// clang-format off
#define HEADS                                                                                      \
    "head AS (("  HEAD_WHERE("true") ") UNION ALL SELECT later.* FROM head, LATERAL ("             \
    HEAD_WHERE("(share_id, coalesce(batch_id, 0)) > (head.share_id, head.lane)") ") AS later)"
// clang-format on

/*
 * Start-time fair queueing: the share that plays the fewest matches goes first, and then the one
 * that has spent the least time. One that has been idle starts level with the latest turn, so it
 * saves nothing up. A debut goes before them all, unless its ladder is five minutes ahead already.
 */
#define TURNS                                                                                      \
    "latest AS (SELECT max(turn_s) AS turn_s FROM share"                                           \
    "), turn AS MATERIALIZED ("                                                                    \
    "  SELECT share_id, lane, greatest(spent_s, latest.turn_s) AS spent_s,"                        \
    "         NOT isfinite(queue_time) AND spent_s < latest.turn_s + 300 AS is_debut"              \
    "    FROM head JOIN share ON share.id = share_id CROSS JOIN latest"                            \
    "   ORDER BY is_debut DESC, (SELECT count(*) FROM running WHERE share_id = head.share_id),"    \
    "            3, lane <> 0, random())"

/* A hosted bot needs namespaces. If no worker has them, its match is claimed, and fails. */
#define LEAVES_HOSTED_BOTS                                                                         \
    "($5 <> 'namespaces' AND EXISTS (SELECT FROM " LIVE_WORKERS " WHERE sandbox = 'namespaces'))"

#define FIRST_PLAYABLE                                                                             \
    "SELECT id FROM match WHERE state = 'queued' AND not_before <= now()"                          \
    "   AND share_id = turn.share_id AND coalesce(batch_id, 0) = turn.lane"                        \
    "   AND (arena_id IS NULL OR has_table_privilege('arena', 'SELECT'))"                          \
    "   AND NOT EXISTS (SELECT FROM running WHERE arena_id = match.arena_id OFFSET 0)"             \
    "   AND NOT EXISTS (SELECT FROM entrant JOIN bot ON bot.id = bot_id"                           \
    "                    WHERE match_id = match.id"                                                \
    "                      AND (kind = 'remote' AND NOT $3 @> to_jsonb(bot_id)"                    \
    "                           OR kind = 'hosted' AND " LEAVES_HOSTED_BOTS ") OFFSET 0)"          \
    " ORDER BY queue_time, id LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED"

static sql_value rules_versions(void) {
    json_t *versions = json_object();
    for (rule_set rules = 0; rules < RULES_COUNT; rules++) {
        json_object_set_new(versions, rule_set_name(rules), json_string(rule_set_version(rules)));
    }
    return sql_json(versions);
}

bool store_claim_match(store *db, const worker_profile *who, json_t *remote_bots,
                       match_claim *claim, failure *why) {
    sql_rows *rows = SQL(
        db, why,
        "WITH RECURSIVE running AS MATERIALIZED ("
        "  SELECT share_id, arena_id FROM match WHERE state = 'running'"
        "), " HEADS ", " TURNS ", next AS MATERIALIZED ("
        "  SELECT * FROM turn, LATERAL (" FIRST_PLAYABLE ") AS playable LIMIT 1"
        "), served AS ("
        "  UPDATE share SET spent_s = greatest(share.spent_s, next.spent_s),"
        "                   turn_s = CASE WHEN is_debut THEN turn_s ELSE next.spent_s END"
        "    FROM next WHERE share.id = share_id"
        "), claimed AS ("
        "  UPDATE match SET state = 'running', attempt = attempt + 1, started_at = now(),"
        "                   lease_expires_at = now() + make_interval(secs => $2)"
        "   WHERE id = (SELECT id FROM next) RETURNING id, attempt, purpose, arena_id, settings"
        "), begun AS ("
        "  INSERT INTO attempt (match_id, number, worker, version, sandbox, rules_version)"
        "  SELECT id, attempt, $1, $4, $5,"
        "         CASE WHEN arena_id IS NULL THEN $6 ->> (settings ->> 'rules') END FROM claimed"
        "), swept AS ("
        "  DELETE FROM round WHERE match_id = (SELECT id FROM claimed)"
        ") SELECT id, attempt, purpose = 'trial' AS is_trial,"
        "         to_jsonb(ARRAY(SELECT bot_id FROM entrant WHERE match_id = claimed.id"
        "                           AND $3 @> to_jsonb(bot_id))) AS remote_bots"
        "    FROM claimed",
        sql_text(who->name), sql_int(who->lease_s), sql_json(json_incref(remote_bots)),
        sql_text(TANKARD_VERSION), sql_text(who->sandbox), rules_versions());
    json_array_clear(remote_bots);
    *claim = (match_claim){0};
    if (sql_count(rows) > 0) {
        sql_row row = {rows, 0};
        *claim = (match_claim){row_int64(row, "id"), row_int(row, "attempt"),
                               row_bool(row, "is_trial"), who->lease_s};
        json_t *own = row_json(row, "remote_bots");
        json_array_extend(remote_bots, own);
        json_decref(own);
    }
    /* It is no failure that another worker took the same arena at the same moment. */
    return sql_done(rows) || strstr(why->message, "match_one_per_arena") != NULL;
}

bool store_renew_lease(store *db, match_claim claim, failure *why) {
    return fenced(SQL(db, why,
                      "UPDATE match SET lease_expires_at = now() + make_interval(secs => $3)"
                      " WHERE " STILL_HELD " RETURNING id",
                      sql_int(claim.match_id), sql_int(claim.attempt), sql_int(claim.lease_s)),
                  why);
}

static sql_value encode_log(const round_result *round) {
    json_t *entries = json_array();
    for (size_t i = 0; i < round->log_count; i++) {
        const log_entry *entry = &round->log[i];
        json_array_append_new(entries, json_pack("{si si sb ss%}", "turn", entry->turn, "seat",
                                                 entry->seat, "from_server", entry->from_server,
                                                 "text", entry->text.data, entry->text.size));
    }
    return sql_json(entries);
}

bool store_add_round(store *db, match_claim claim, const round_result *round, bytes recording,
                     failure *why) {
    sql_rows *rows =
        SQL(db, why,
            "WITH held AS ("
            "  UPDATE match SET rounds_played = $3,"
            "                   turns = turns + CASE WHEN rounds_played < $3 THEN $4 ELSE 0 END"
            "   WHERE " STILL_HELD " RETURNING id"
            "), added AS ("
            "  INSERT INTO round (match_id, attempt, number, turns, results, log, recording,"
            "                     debug_track)"
            "  SELECT id, $2, $3, $4, $5, $6, $7, nullif($8, '') FROM held"
            "      ON CONFLICT DO NOTHING"
            ") SELECT id FROM held",
            sql_int(claim.match_id), sql_int(claim.attempt), sql_int(round->round),
            sql_int(round->turns), results_encode(round->entrants, round->entrant_count),
            encode_log(round), sql_bytes(recording), sql_bytes(round->debug_track));
    return fenced(rows, why);
}

static bool seal(store *db, match_claim claim, const match_result *result,
                 const char *rules_version, failure *why) {
    sql_rows *rows =
        SQL(db, why,
            "WITH sealed AS ("
            "  UPDATE match SET state = 'finished', lease_expires_at = NULL, ended_at = now(),"
            "                   turn_budget_ms = $3, rules_version = $4"
            "   WHERE " STILL_HELD " RETURNING id"
            "), scored AS ("
            "  UPDATE entrant"
            "     SET rank = r.rank, score = r.score, survival = r.survival,"
            "         last_survivor_bonus = r.last_survivor_bonus,"
            "         bullet_damage = r.bullet_damage, bullet_bonus = r.bullet_bonus,"
            "         ram_damage = r.ram_damage, ram_bonus = r.ram_bonus,"
            "         firsts = r.firsts, seconds = r.seconds, thirds = r.thirds,"
            "         skipped_turns = r.skipped_turns, outcome = r.outcome"
            "    FROM sealed, jsonb_populate_recordset(NULL::entrant, $5) AS r"
            "   WHERE entrant.match_id = sealed.id AND entrant.ordinal = r.ordinal"
            ") SELECT id FROM sealed",
            sql_int(claim.match_id), sql_int(claim.attempt), sql_real(result->turn_budget_ms),
            sql_text(rules_version), results_encode(result->entrants, result->entrant_count));
    return fenced(rows, why);
}

/* A commit may get through and its answer be lost. */
static bool is_sealed_already(store *db, match_claim claim, failure *why) {
    bool sealed = false;
    return sql_take_any(
               SQL(db, why,
                   "SELECT FROM match WHERE id = $1 AND attempt = $2 AND state = 'finished'",
                   sql_int(claim.match_id), sql_int(claim.attempt)),
               &sealed) &&
           sealed;
}

bool store_finish_match(store *db, match_claim claim, const match_result *result,
                        const char *rules_version, failure *why) {
    /*
     * The ladder is locked before the match, as everywhere. A worker that freezes here must lose
     * these locks before its lease, or nobody could take the match over.
     */
    store *transaction = store_begin_brisk(db, claim.lease_s * 1000 / 2, why);
    return store_end(transaction,
                     transaction != NULL &&
                         store_rate_match(transaction, claim.match_id, result, why) &&
                         seal(transaction, claim, result, rules_version, why),
                     why) ||
           (why->kind == FAILURE_CONFLICT && is_sealed_already(db, claim, why));
}

#define HAND_BACK                                                                                  \
    "UPDATE match SET state = 'queued', lease_expires_at = NULL,"                                  \
    "                 started_at = NULL, rounds_played = 0, turns = 0"

bool store_hand_back_match(store *db, match_claim claim, failure *why) {
    return fenced(SQL(db, why, HAND_BACK " WHERE " STILL_HELD " RETURNING id",
                      sql_int(claim.match_id), sql_int(claim.attempt)),
                  why);
}

#define SURELY_PLAYABLE                                                                            \
    "SELECT FROM match WHERE state = 'queued' AND share_id = head.share_id"                        \
    "   AND not_before <= now() AND arena_id IS NULL AND NOT EXISTS ("                             \
    "       SELECT FROM entrant JOIN bot ON bot.id = bot_id"                                       \
    "        WHERE match_id = match.id AND kind = 'remote')"

/* Workers that do this at once all choose the same match, and afterwards a slot is free. */
bool store_unblock_queue(store *db, int64_t *match_id, failure *why) {
    return sql_take_int(
        SQL(db, why,
            "WITH RECURSIVE running AS MATERIALIZED ("
            "  SELECT id, share_id, purpose, started_at FROM match WHERE state = 'running'"
            "), " HEADS " " HAND_BACK " WHERE state = 'running' AND id = ("
            "  SELECT id FROM running AS own WHERE purpose IN ('requested', 'batch')"
            "     AND (SELECT count(*) FROM running WHERE share_id = own.share_id) > 1"
            "     AND (SELECT max(started_at) FROM running) < now() - make_interval(secs => $1)"
            "     AND (SELECT count(*) FROM running) >= (SELECT sum(slots) FROM " LIVE_WORKERS ")"
            "     AND EXISTS (SELECT FROM head WHERE share_id NOT IN (SELECT share_id FROM running)"
            "                    AND EXISTS (" SURELY_PLAYABLE " OFFSET 0))"
            "   ORDER BY started_at DESC, id DESC LIMIT 1) RETURNING id",
            sql_int(QUEUE_PATIENCE_S)),
        "id", match_id);
}

/*
 * Ends the attempts that the subquery selects and locks, with the outcome $3 and the cause $4. A
 * match is queued again, a little later each time, until $5 have ended so; then it keeps its last
 * rounds.
 */
#define LOSE(subquery)                                                                             \
    "WITH lost AS MATERIALIZED ("                                                                  \
    "  SELECT id, attempt, $5 <= (SELECT count(*) + 1 FROM attempt"                                \
    "                              WHERE match_id = id AND outcome = $3) AS final"                 \
    "    FROM match WHERE " subquery "), retried AS (" HAND_BACK                                   \
    ", failures = failures + 1, not_before = now() + make_interval(secs => 2 * failures)"          \
    "    FROM lost WHERE match.id = lost.id AND NOT final"                                         \
    "), failed AS ("                                                                               \
    "  UPDATE match SET state = 'failed', lease_expires_at = NULL, failures = failures + 1,"       \
    "                   error = $4, ended_at = now()"                                              \
    "    FROM lost WHERE match.id = lost.id AND final"                                             \
    ") UPDATE attempt SET outcome = $3, error = $4, ended_at = now() FROM lost"                    \
    "   WHERE match_id = lost.id AND number = lost.attempt"                                        \
    "   RETURNING match_id, lost.attempt, worker"

bool store_lose_attempt(store *db, match_claim claim, const failure *cause, failure *why) {
    /* A match that is past a limit would only spend as long again. */
    int most = cause->kind == FAILURE_TOO_LARGE ? 1 : QUEUE_MAX_FAILURES;
    return fenced(SQL(db, why, LOSE(STILL_HELD " FOR NO KEY UPDATE"), sql_int(claim.match_id),
                      sql_int(claim.attempt), sql_text("failed"), sql_text(cause->message),
                      sql_int(most)),
                  why);
}

json_t *store_rescue_matches(store *db, failure *why) {
    return sql_take_list(
        SQL(db, why,
            LOSE("state = 'running' AND lease_expires_at < now() FOR NO KEY UPDATE SKIP LOCKED"),
            sql_id(0), sql_id(0), sql_text("expired"),
            sql_text("its worker stopped renewing the lease"), sql_int(QUEUE_MAX_EXPIRIES)));
}
