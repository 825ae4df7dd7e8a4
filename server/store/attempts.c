#include "store/attempts.h"

#include "store/sql.h"

json_t *store_describe_attempts(store *db, int64_t match_id, store_page page, failure *why) {
    return sql_take_list(
        SQL(db, why,
            "SELECT number AS key, number AS attempt, worker, version, rules_version, sandbox,"
            "       started_at, ended_at, outcome, error"
            "  FROM attempt WHERE match_id = $1 AND number > $2 ORDER BY number LIMIT $3",
            sql_int(match_id), sql_int(page.after), sql_int(page.limit)));
}
