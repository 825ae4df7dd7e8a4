#include "db/db_retry.h"

#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"

/* Waiting costs nothing: if the match was taken away meanwhile, the next write says so. */
#define PATIENCE_NS (600 * SECOND_NS)
enum { RETRY_DELAY_US = 200000, FULL_DISK_DELAY_US = 1000000 };

/*
 * A restart should cost no match. Nor should a full disk, which lasts until somebody makes room,
 * and would fail each match in turn.
 */
bool db_retry_allows(db_retry *self, int64_t since_ns, const failure *why) {
    bool is_full = why->code == CODE_DISK_FULL;
    if (why->kind != FAILURE_UNAVAILABLE || *self->stop ||
        (clock_now_ns() - since_ns > PATIENCE_NS && !is_full)) {
        return false;
    }
    if (is_full && !self->has_reported_full) {
        log_error("match %lld: waiting for room: %s", (long long)self->match_id, why->message);
        self->has_reported_full = true;
    }
    self->has_waited = true;
    usleep(is_full ? FULL_DISK_DELAY_US : RETRY_DELAY_US);
    return true;
}
