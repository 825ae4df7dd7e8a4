#include "store/workers.h"

#include "base/version.h"
#include "store/sql.h"

bool store_note_worker(store *db, const worker_profile *who, int slots, failure *why) {
    return sql_done(SQL(
        db, why,
        slots == 0 ? "DELETE FROM worker WHERE name = $1 OR seen_at < now() - interval '1 day'"
                   : "INSERT INTO worker (name, version, slots, sandbox) VALUES ($1, $2, $3, $4)"
                     "    ON CONFLICT (name)"
                     "    DO UPDATE SET version = $2, slots = $3, sandbox = $4, seen_at = now()",
        sql_text(who->name), sql_text(TANKARD_VERSION), sql_int(slots), sql_text(who->sandbox)));
}

json_t *store_describe_queue(store *db, failure *why) {
    json_t *workers = sql_take_list(sql_query(
        db,
        "SELECT name, version, sandbox, slots, started_at, seen_at, to_jsonb(ARRAY("
        "         SELECT id FROM match JOIN attempt ON match_id = id AND number = match.attempt"
        "          WHERE state = 'running' AND attempt.worker = name ORDER BY id)) AS match_ids"
        "  FROM " LIVE_WORKERS " ORDER BY name",
        NULL, 0, why));
    json_t *shares = sql_take_list(sql_query(
        db,
        "SELECT kind, name, queued, running FROM ("
        "       SELECT share_id, count(*) FILTER (WHERE state = 'queued') AS queued,"
        "              count(*) FILTER (WHERE state = 'running') AS running"
        "         FROM match WHERE state IN ('queued', 'running') GROUP BY share_id) AS counts"
        "  JOIN (SELECT 'account' AS kind, name, share_id FROM account"
        "        UNION ALL SELECT 'ladder', slug, share_id FROM ladder"
        "        UNION ALL SELECT 'tournament', slug, share_id FROM tournament"
        "       ) AS holders USING (share_id) ORDER BY kind, name",
        NULL, 0, why));
    return json_pack("{so so}", "workers", workers, "shares", shares);
}
