#include "store/metrics.h"

#include "store/sql.h"
#include "store/workers.h"

json_t *store_read_gauges(store *db, failure *why) {
    return sql_take_object(sql_query(
        db,
        "SELECT *, pg_database_size(current_database()) AS tankard_database_bytes FROM ("
        "  SELECT count(*) AS tankard_queue_depth,"
        "         extract(epoch FROM now() - min(created_at))::bigint"
        "         AS tankard_queue_oldest_seconds"
        "    FROM match WHERE state = 'queued') AS queued, ("
        "  SELECT count(*) AS tankard_matches_running FROM match WHERE state = 'running'"
        ") AS running, ("
        "  SELECT count(*) FILTER (WHERE state = 'finished') AS tankard_matches_finished_recently,"
        "         count(*) FILTER (WHERE state = 'failed') AS tankard_matches_failed_recently"
        "    FROM match WHERE ended_at > now() - interval '5 minutes') AS ended, ("
        "  SELECT count(*) AS tankard_workers, sum(slots) AS tankard_worker_slots"
        "    FROM " LIVE_WORKERS ") AS workers",
        NULL, 0, why));
}
