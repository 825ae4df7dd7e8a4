#include "api/waiting.h"

#include "base/clock.h"
#include "store/matches.h"
#include "store/watch.h"

enum { MAX_WAIT_S = 600 };

/* How often to see whether the client is still there. */
#define GLANCE_NS (250 * MILLISECOND_NS)

typedef bool (*end_check)(store *db, int64_t id, bool *ended, failure *why);

static bool has_match_ended(store *db, int64_t match_id, bool *ended, failure *why) {
    match_list found;
    if (!store_get_match(db, match_id, &found, why)) {
        return false;
    }
    *ended = match_state_has_ended(found.items[0].state);
    match_list_free(&found);
    return true;
}

/* It looks again whenever the match that is `watched` ends. */
static bool wait_for(exchange *call, end_check has_ended, int64_t id, int64_t watched) {
    int64_t wait_s = 0;
    if (!exchange_read_integer(call, "wait", 0, MAX_WAIT_S, &wait_s)) {
        return false;
    }
    if (wait_s == 0 || id == 0) {
        return true;
    }
    int64_t deadline_ns = clock_now_ns() + wait_s * SECOND_NS;
    match_watch *watch = watch_open(call->db, watched, WATCH_ENDED);
    bool ended = false;
    bool good = has_ended(call->db, id, &ended, &call->why);
    while (good && !ended && clock_now_ns() < deadline_ns && !exchange_should_end(call)) {
        good = !watch_wait(watch, GLANCE_NS) || has_ended(call->db, id, &ended, &call->why);
    }
    watch_close(watch);
    return good;
}

bool waiting_for_match(exchange *call, int64_t match_id) {
    return wait_for(call, has_match_ended, match_id, match_id);
}

bool waiting_for_batch(exchange *call, int64_t batch_id) {
    return wait_for(call, store_has_batch_ended, batch_id, WATCH_ANY_MATCH);
}
