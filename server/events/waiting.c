#include "events/waiting.h"

#include "base/clock.h"
#include "db/sql.h"
#include "events/waiting.sql.h"
#include "events/wakeup.h"
#include "play/summary.h"

#define WAKEUP_ENDED                                                                               \
    (WAKEUP_STATE(MATCH_FINISHED) | WAKEUP_STATE(MATCH_FAILED) | WAKEUP_STATE(MATCH_CANCELLED))

enum { MAX_WAIT_S = 600 };

/* How often to see whether the client is still there. */
#define GLANCE_NS (250 * MILLISECOND_NS)

bool request_read_wait(http_request *req, int64_t *wait_s) {
    return request_read_integer(req, "wait", 0, MAX_WAIT_S, wait_s);
}

bool request_wait_for(http_request *req, const char *statement, int64_t id, wakeup *end) {
    int64_t wait_s = 0;
    bool good = request_read_wait(req, &wait_s);
    int64_t deadline_ns = clock_now_ns() + (good ? wait_s : 0) * SECOND_NS;
    bool has_ended = wait_s == 0;
    for (bool is_due = true;
         good && !has_ended && clock_now_ns() < deadline_ns && !request_is_abandoned(req);) {
        good = !is_due || sql_take_any(SQL(req->db, &req->why, statement, sql_int(id)), &has_ended);
        is_due = good && !has_ended && wakeup_wait(end, GLANCE_NS);
    }
    wakeup_close(end);
    return good;
}

bool request_wait(http_request *req, const char *statement, int64_t id, int64_t watched) {
    return request_wait_for(req, statement, id, wakeup_open(watched, WAKEUP_ENDED));
}

bool request_wait_for_match(http_request *req, int64_t match_id) {
    return request_wait(req, SQL_HAS_MATCH_ENDED, match_id, match_id);
}
