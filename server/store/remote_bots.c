#include "store/remote_bots.h"

#include "store/sql.h"

bool store_replace_bot_secret(store *db, int64_t id, const char *secret, failure *why) {
    sql_digest digest;
    bool replaced = false;
    return sql_take_any(SQL(db, why,
                            "UPDATE bot SET secret_sha256 = $2 WHERE id = $1 AND kind = 'remote'"
                            " RETURNING id",
                            sql_int(id), sql_hashed(secret, &digest)),
                        &replaced) &&
           (replaced || FAIL(why, FAILURE_CONFLICT, "only a remote bot has a secret"));
}

bool store_find_remote_bot(store *db, const char *secret, int64_t *id, failure *why) {
    sql_digest digest;
    return sql_take_int(
        SQL(db, why, "SELECT id FROM bot WHERE secret_sha256 = $1", sql_hashed(secret, &digest)),
        "id", id);
}

bool store_mark_online(store *db, int64_t id, int seconds, failure *why) {
    return sql_done(SQL(db, why,
                        "UPDATE bot SET online_until = now() + make_interval(secs => $2)"
                        " WHERE id = $1 RETURNING pg_notify('tankard_match', '0 queued')",
                        sql_int(id), sql_int(seconds)));
}

bool store_fail_deserted_matches(store *db, int patience_s, failure *why) {
    return sql_done(
        SQL(db, why,
            "WITH deserted AS MATERIALIZED ("
            "  SELECT match.id, name, version"
            "    FROM bot JOIN entrant ON bot_id = bot.id JOIN match ON match.id = match_id"
            "   WHERE kind = 'remote' AND state = 'queued'"
            "     AND greatest(online_until, match.created_at) < now() - make_interval(secs => $1)"
            "     FOR NO KEY UPDATE OF match SKIP LOCKED"
            ") UPDATE match SET state = 'failed', ended_at = now(),"
            "         error = format('the remote bot %s %s stayed away for %s seconds',"
            "                        name, version, $1)"
            "    FROM deserted WHERE match.id = deserted.id",
            sql_int(patience_s)));
}
