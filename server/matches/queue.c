#include "matches/queue.h"

#include "base/version.h"
#include "db/sql.h"
#include "hosts/runtimes.h"
#include "matches/queue.sql.h"
#include "play/settings.h"
#include "play/summary.h"

enum { QUEUE_PATIENCE_S = 300 };

json_t *worker_runtimes(const worker_profile *who) {
    return who->runtimes_folder == NULL ? json_object() : runtimes_describe(who->runtimes_folder);
}

bool worker_note_presence(database *db, const worker_profile *who, int slots, failure *why) {
    return sql_done(SQL(db, why, slots == 0 ? SQL_FORGET_WORKER : SQL_NOTE_WORKER,
                        sql_text(who->name), sql_text(TANKARD_VERSION), sql_int(slots),
                        sql_text(who->sandbox), sql_json(worker_runtimes(who))));
}

static sql_value rules_versions(void) {
    json_t *versions = json_object();
    for (rule_set rules = 0; rules < RULES_COUNT; rules++) {
        json_object_set_new(versions, rule_set_name(rules), json_string(rule_set_version(rules)));
    }
    return sql_json(versions);
}

bool queue_claim(database *db, const worker_profile *who, json_t *remote_bots, match_claim *claim,
                 failure *why) {
    sql_rows *rows = SQL(db, why, SQL_CLAIM_MATCH, sql_text(who->name), sql_int(who->lease_s),
                         sql_json(json_incref(remote_bots)), sql_text(TANKARD_VERSION),
                         sql_text(who->sandbox), rules_versions(), sql_json(worker_runtimes(who)));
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
    /* It is no failure that another worker took the same arena, or batch with memory, at the same
     * moment. */
    return sql_done(rows) || why->code == CODE_DUPLICATE;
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

sql_value queue_encode_results(const entrant_result *results, int count) {
    json_t *rows = json_array();
    for (int i = 0; i < count; i++) {
        json_array_append_new(rows,
                              match_add_result_json(json_pack("{si}", "ordinal", i), &results[i]));
    }
    return sql_json(rows);
}

bool queue_add_round(database *db, match_claim claim, const round_result *round, bytes recording,
                     failure *why) {
    sql_rows *rows = SQL(db, why, SQL_ADD_ROUND, sql_int(claim.match_id), sql_int(claim.attempt),
                         sql_int(round->round), sql_int(round->turns),
                         queue_encode_results(round->entrants, round->entrant_count),
                         encode_log(round), sql_bytes(recording), sql_bytes(round->debug_track));
    return lease_check_fence(rows, why);
}

static bool seal(database *db, match_claim claim, const match_result *result,
                 const char *rules_version, failure *why) {
    sql_rows *rows = SQL(db, why, SQL_SEAL_MATCH, sql_int(claim.match_id), sql_int(claim.attempt),
                         sql_real(result->turn_budget_ms), sql_text(rules_version),
                         queue_encode_results(result->entrants, result->entrant_count));
    return lease_check_fence(rows, why);
}

/* A commit may get through and its answer be lost. */
static bool is_sealed_already(database *db, match_claim claim, failure *why) {
    bool sealed = false;
    return sql_take_any(
               SQL(db, why, SQL_IS_SEALED_ALREADY, sql_int(claim.match_id), sql_int(claim.attempt)),
               &sealed) &&
           sealed;
}

/* Workers that do this at once all choose the same match, and afterwards a slot is free. */
bool queue_unblock(database *db, int64_t *match_id, failure *why) {
    return sql_take_int(SQL(db, why, SQL_UNBLOCK_QUEUE, sql_int(QUEUE_PATIENCE_S)), "id", match_id);
}

bool queue_fail_deserted(database *db, int patience_s, failure *why) {
    return sql_done(SQL(db, why, SQL_FAIL_DESERTED_MATCHES, sql_int(patience_s))) &&
           sql_done(SQL(db, why, SQL_FAIL_UNHOSTABLE_MATCHES, sql_int(patience_s)));
}

const job_kind MATCH_JOB = {"match", SQL_RENEW_LEASE, SQL_HAND_BACK, SQL_LOSE_ATTEMPT,
                            .is_match = true};

lease match_lease(match_claim claim) {
    return (lease){&MATCH_JOB, claim.match_id, claim.attempt, claim.lease_s};
}

bool queue_seal(database *db, seal_step *const *steps, const finished_match *match, failure *why) {
    /*
     * A worker that freezes here must lose its locks before its lease, or nobody could take over.
     */
    database *transaction = db_begin_brisk(db, match->claim.lease_s * 1000 / 2, why);
    bool good = transaction != NULL;
    for (size_t i = 0; good && steps[i] != NULL; i++) {
        good = steps[i](transaction, match, why);
    }
    good = good && seal(transaction, match->claim, match->result, match->rules_version, why);
    return db_end(transaction, good, why) ||
           (why->code == CODE_LEASE_LOST && is_sealed_already(db, match->claim, why));
}
