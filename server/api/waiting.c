#include "api/waiting.h"

#include "base/clock.h"
#include "store/matches.h"
#include "store/watch.h"

enum { MAX_WAIT_S = 600 };

/* How often to see whether the client is still there. */
#define GLANCE_NS (250 * MILLISECOND_NS)

static bool has_ended(exchange *call, int64_t match_id, bool *ended) {
    match_list found;
    if (!store_get_match(call->db, match_id, &found, &call->why)) {
        return false;
    }
    *ended = match_state_has_ended(found.items[0].state);
    match_list_free(&found);
    return true;
}

bool waiting_for_match(exchange *call, int64_t match_id) {
    int64_t wait_s = 0;
    if (!exchange_read_integer(call, "wait", 0, MAX_WAIT_S, &wait_s)) {
        return false;
    }
    if (wait_s == 0 || match_id == 0) {
        return true;
    }
    int64_t deadline_ns = clock_now_ns() + wait_s * SECOND_NS;
    match_watch *watch = watch_open(call->db, match_id, WATCH_ENDED);
    bool ended = false;
    bool good = has_ended(call, match_id, &ended);
    while (good && !ended && clock_now_ns() < deadline_ns && !exchange_should_end(call)) {
        good = !watch_wait(watch, GLANCE_NS) || has_ended(call, match_id, &ended);
    }
    watch_close(watch);
    return good;
}
