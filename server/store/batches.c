#include "store/batches.h"

#include "store/matches.h"
#include "store/sql.h"

void batch_record_free(batch_record *batch) {
    json_decref(batch->bots);
    json_decref(batch->opponents);
    *batch = (batch_record){0};
}

bool store_add_batch(store *transaction, batch_record *batch, const char *title, failure *why) {
    sql_rows *rows = SQL(
        transaction, why,
        "WITH added AS ("
        "  INSERT INTO batch (owner_id, title, settings, bots, opponents, repeats)"
        "  VALUES ($1, $2, $3, $4, $5, $6) RETURNING id"
        "), tested AS ("
        "  INSERT INTO comparison SELECT id, $8, $9, $10 FROM added WHERE $7"
        ") SELECT id FROM added",
        sql_int(batch->owner_id), sql_text(title), sql_json(match_settings_json(&batch->settings)),
        sql_json(json_incref(batch->bots)), sql_json(json_incref(batch->opponents)),
        sql_int(batch->repeats), sql_bool(batch->is_comparison), sql_real(batch->test.margin),
        sql_real(batch->test.confidence), sql_int(batch->test.most));
    return sql_take_int(rows, "id", &batch->id);
}

static bool read_batch(sql_row row, batch_record *batch, failure *why) {
    *batch = (batch_record){
        .id = row_int64(row, "id"),
        .owner_id = row_int64(row, "owner_id"),
        .settings = match_default_settings(),
        .bots = row_json(row, "bots"),
        .opponents = row_json(row, "opponents"),
        .repeats = row_int(row, "repeats"),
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

bool store_get_batch(store *db, const caller *reader, int64_t id, batch_record *found,
                     failure *why) {
    *found = (batch_record){0};
    /* The lock comes first and alone, or the comparison could be read as it was before the wait. */
    if (store_is_transaction(db) &&
        !sql_done(SQL(db, why, "SELECT FROM batch WHERE id = $1 FOR NO KEY UPDATE", sql_int(id)))) {
        return false;
    }
    sql_rows *rows = SQL(db, why,
                         "SELECT *, state = 'running' AS is_running"
                         "  FROM batch LEFT JOIN comparison ON batch_id = id"
                         " WHERE id = $2 AND ($1 IS NULL OR owner_id = $1)",
                         sql_stranger_to(reader), sql_int(id));
    bool good = rows != NULL &&
                (sql_count(rows) > 0 ||
                 FAIL(why, FAILURE_NOT_FOUND, "you have no batch %lld", (long long)id)) &&
                read_batch((sql_row){rows, 0}, found, why);
    sql_free(rows);
    return good;
}

json_t *store_list_batches(store *db, const batch_filter *filter, store_page page, failure *why) {
    return sql_take_list(
        SQL(db, why,
            "SELECT batch.id, title, account.name AS owner, batch_id IS NOT NULL AS comparison,"
            "       coalesce(comparison.state, CASE WHEN cancelled_at IS NOT NULL THEN 'cancelled'"
            "         WHEN queued + running > 0 THEN 'running' ELSE 'finished' END) AS state,"
            "       to_jsonb(tally) AS matches, bots, opponents, repeats,"
            "       settings - '{debug,starts,seed,seed_requested}'::text[] AS \"...\","
            "       CASE WHEN (settings -> 'seed_requested')::boolean THEN settings -> 'seed' END "
            "AS seed,"
            "       batch.created_at"
            "  FROM batch JOIN account ON account.id = owner_id"
            "  LEFT JOIN comparison ON batch_id = batch.id, LATERAL ("
            "       SELECT count(*) AS total, count(*) FILTER (WHERE state = 'queued') AS queued,"
            "              count(*) FILTER (WHERE state = 'running') AS running,"
            "              count(*) FILTER (WHERE state = 'finished') AS finished,"
            "              count(*) FILTER (WHERE state = 'failed') AS failed,"
            "              count(*) FILTER (WHERE state = 'cancelled') AS cancelled"
            "         FROM match WHERE batch_id = batch.id) AS tally"
            " WHERE ($1 IS NULL OR owner_id = $1) AND ($2 IS NULL OR batch.id = $2)"
            "   AND ($3 IS NULL OR batch.id < $3)"
            " ORDER BY batch.id DESC LIMIT $4",
            sql_stranger_to(&filter->reader), sql_id(filter->id), sql_id(page.after),
            sql_int(page.limit)));
}

json_t *store_list_batch_results(store *db, int64_t id, store_page page, failure *why) {
    return sql_take_list(SQL(
        db, why,
        "SELECT match_id * $4 + ordinal AS key, match_id, (settings -> 'seed')::bigint AS seed,"
        "       bot_id, name, version, rank, score, survival, last_survivor_bonus, bullet_damage,"
        "       bullet_bonus, ram_damage, ram_bonus, firsts, seconds, thirds, skipped_turns, "
        "outcome, settings ->> 'rules' AS rules"
        "  FROM match JOIN entrant ON match_id = match.id JOIN bot ON bot.id = bot_id"
        " WHERE batch_id = $1 AND state = 'finished' AND match.id >= $2 / $4"
        "   AND match_id * $4 + ordinal > $2 ORDER BY match.id, ordinal LIMIT $3",
        sql_int(id), sql_int(page.after), sql_int(page.limit), sql_int(MAX_SEATS)));
}

#define IS_RUNNING                                                                                 \
    "(EXISTS (SELECT FROM match WHERE batch_id = $1 AND state IN ('queued', 'running')) OR"        \
    " EXISTS (SELECT FROM comparison WHERE batch_id = $1 AND state = 'running'))"

bool store_has_batch_ended(store *db, int64_t id, bool *ended, failure *why) {
    return sql_take_any(SQL(db, why, "SELECT WHERE NOT " IS_RUNNING, sql_int(id)), ended);
}

bool store_cancel_batch(store *transaction, int64_t id, failure *why) {
    return sql_done(SQL(transaction, why,
                        "UPDATE batch SET cancelled_at = now() WHERE id = $1 AND " IS_RUNNING,
                        sql_int(id))) &&
           store_end_comparison(transaction, id, "cancelled", why);
}

json_t *store_list_running_comparisons(store *db, int64_t owner_id, failure *why) {
    return sql_take_column(SQL(db, why,
                               "SELECT id FROM comparison JOIN batch ON id = batch_id"
                               " WHERE state = 'running' AND ($1 IS NULL OR owner_id = $1)",
                               sql_id(owner_id)));
}

bool store_end_comparison(store *transaction, int64_t id, const char *state, failure *why) {
    return sql_done(SQL(transaction, why,
                        "UPDATE comparison SET state = $2 WHERE batch_id = $1 AND state = 'running'"
                        " RETURNING pg_notify('tankard_match', '0 finished')", /* for ?wait= */
                        sql_int(id), sql_text(state))) &&
           store_cancel_matches(transaction, &(match_selection){.batch_id = id}, why);
}

json_t *store_name_batch_bots(store *db, int64_t id, failure *why) {
    return sql_take_object(
        SQL(db, why,
            "SELECT coalesce(jsonb_object_agg(id, jsonb_build_object('name', name, 'version', "
            "version)),"
            "                '{}') AS \"...\""
            "  FROM bot WHERE id IN (SELECT jsonb_path_query(bots || opponents, '$[*][*]')::bigint"
            "                          FROM batch WHERE id = $1)",
            sql_int(id)));
}
