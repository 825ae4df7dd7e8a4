#include "store/voidings.h"

#include "store/ladder_results.h"
#include "store/sql.h"

#define CRITERIA(of)                                                                               \
    sql_id((of)->ladder_id), sql_id((of)->match_id), sql_id((of)->key_id), sql_text((of)->worker), \
        sql_time((of)->from_ms), sql_time((of)->to_ms), sql_text((of)->client)
#define MATCHING_RESULTS                                                                           \
    " FROM result WHERE ($1 IS NULL OR ladder_id = $1) AND ($2 IS NULL OR match_id = $2)"          \
    "  AND ($3 IS NULL OR key_id = $3) AND ($7 IS NULL OR client = $7)"                            \
    "  AND ($5 IS NULL OR recorded_at >= $5) AND ($6 IS NULL OR recorded_at < $6)"                 \
    "  AND ($4 IS NULL OR EXISTS ("                                                                \
    "       SELECT FROM match JOIN attempt ON attempt.match_id = id AND number = match.attempt"    \
    "        WHERE id = result.match_id AND $4 IN (worker, split_part(worker, ':', 1)) OFFSET 0))"

bool store_count_voidable(store *db, const void_criteria *criteria, int64_t *count, failure *why) {
    return sql_take_int(SQL(db, why, "SELECT count(*)" MATCHING_RESULTS, CRITERIA(criteria)),
                        "count", count);
}

static bool apply_to_ladder(store *transaction, int64_t id, int64_t ladder_id, int sign,
                            failure *why) {
    ladder_record ladder = {.id = ladder_id, .root_id = ladder_id};
    return store_revise_ladder(transaction, &ladder, why) &&
           sql_done(
               SQL(transaction, why,
                   "WITH woken AS ("
                   "  UPDATE ladder SET activity = 'playing' WHERE id = $2 AND activity = 'idle'"
                   ") UPDATE result SET voids = voids + $3 FROM voided_result"
                   "   WHERE voiding_id = $1 AND id = result_id AND ladder_id = $2",
                   sql_int(id), sql_int(ladder_id), sql_int(sign))) &&
           store_resum_pairings(transaction, &ladder, id, why);
}

/* In the order of their ids, so that two voidings cannot each wait for the other's lock. */
static bool apply(store *transaction, int64_t id, int sign, failure *why) {
    sql_rows *rows =
        SQL(transaction, why,
            "SELECT DISTINCT ladder_id FROM voided_result JOIN result ON id = result_id"
            " WHERE voiding_id = $1 ORDER BY ladder_id",
            sql_int(id));
    bool good = true;
    for (sql_row row = {rows, 0}; good && row.index < sql_count(rows); row.index++) {
        good = apply_to_ladder(transaction, id, row_int64(row, "ladder_id"), sign, why);
    }
    return sql_done(rows) && good;
}

bool store_add_voiding(store *transaction, const new_voiding *voiding, int64_t *id, failure *why) {
    sql_rows *rows =
        SQL(transaction, why,
            "WITH chosen AS MATERIALIZED (SELECT id" MATCHING_RESULTS "), added AS ("
            "  INSERT INTO voiding (criteria, reason, account_id, results)"
            "  SELECT $8, $9, $10, count(*) FROM chosen HAVING count(*) > 0 RETURNING id"
            "), held AS ("
            "  INSERT INTO voided_result SELECT chosen.id, added.id FROM chosen, added"
            ") SELECT id FROM added",
            CRITERIA(&voiding->criteria), sql_json(json_incref(voiding->as_requested)),
            sql_text(voiding->reason), sql_int(voiding->account_id));
    return sql_take_int(rows, "id", id) &&
           (*id != 0 ||
            FAIL(why, FAILURE_INVALID, "no ladder has a result that meets all of that")) &&
           apply(transaction, *id, +1, why);
}

bool store_undo_voiding(store *transaction, int64_t id, failure *why) {
    bool was_in_force = false;
    return sql_take_any(SQL(transaction, why,
                            "UPDATE voiding SET undone_at = now()"
                            " WHERE id = $1 AND undone_at IS NULL RETURNING id",
                            sql_int(id)),
                        &was_in_force) &&
           (!was_in_force || apply(transaction, id, -1, why));
}

json_t *store_list_voidings(store *db, int64_t id, store_page page, failure *why) {
    return sql_take_list(SQL(db, why,
                             "SELECT voiding.id, criteria, reason, results, name AS account,"
                             "       voiding.created_at, undone_at"
                             "  FROM voiding JOIN account ON account.id = account_id"
                             " WHERE ($1 IS NULL OR voiding.id = $1)"
                             "   AND ($2 IS NULL OR voiding.id < $2) ORDER BY 1 DESC LIMIT $3",
                             sql_id(id), sql_id(page.after), sql_int(page.limit)));
}
