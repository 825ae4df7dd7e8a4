#include "matches/monitoring.h"

#include "base/memory.h"
#include "db/sql.h"
#include "http/metrics.h"
#include "matches/monitoring.sql.h"

/* While the database is away these are left out, since a zero would scale the workers down. */
static void append_database(buffer *out, database *db) {
    static const char *const GAUGES[][2] = {
        {"tankard_queue_depth", "Matches that are queued."},
        {"tankard_queue_oldest_seconds", "How long the oldest of them has waited."},
        {"tankard_matches_running", "Matches in play."},
        {"tankard_matches_finished_recently", "Matches finished in the last five minutes."},
        {"tankard_matches_failed_recently", "Matches given up in the last five minutes."},
        {"tankard_workers", "Processes that play matches."},
        {"tankard_worker_slots", "How many matches they can play at once."},
        {"tankard_database_bytes", "The size of the database on disk."},
    };
    failure ignored;
    json_t *values = sql_take_object(sql_query(db, SQL_READ_GAUGES, NULL, 0, &ignored));
    metrics_append_gauge(out, "tankard_database_up", "Whether the database answers.",
                         values != NULL);
    for (size_t i = 0; values != NULL && i < COUNT_OF(GAUGES); i++) {
        metrics_append_gauge(out, GAUGES[i][0], GAUGES[i][1],
                             (double)json_integer_at(values, GAUGES[i][0]));
    }
    json_decref(values);
}

static bool handle_metrics(http_request *req) {
    append_database(&req->body, req->db);
    metrics_append_process(req);
    return respond_bytes(req, "text/plain; version=0.0.4; charset=utf-8", bytes_of_text(""));
}

static bool handle_queue(http_request *req) {
    json_t *workers = sql_take_list(sql_query(req->db, SQL_LIST_WORKERS, NULL, 0, &req->why));
    json_t *shares = sql_take_list(sql_query(req->db, SQL_LIST_BUSY_SHARES, NULL, 0, &req->why));
    return respond_json(req, MHD_HTTP_OK,
                        json_pack("{so so}", "workers", workers, "shares", shares));
}

// clang-format off
const route MONITORING_ROUTES[] = {
    {"GET", "/metrics",          handle_metrics, .action = ACTION_READ},
    {"GET", API_PREFIX "/queue", handle_queue,   .action = ACTION_ADMINISTER},
    {0},
};
// clang-format on
