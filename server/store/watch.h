/*
 * Sleeping until a match changes state, in whichever process that happens. A watch is only a hint
 * to look again: open it, read the database, and then wait. It rings too when news may have been
 * missed.
 */
#pragma once

#include "play/summary.h"
#include "store/store.h"

typedef struct match_watch match_watch;

enum { WATCH_ANY_MATCH = 0 };

#define WATCH_STATE(state) (1U << (state))
#define WATCH_ENDED                                                                                \
    (WATCH_STATE(MATCH_FINISHED) | WATCH_STATE(MATCH_FAILED) | WATCH_STATE(MATCH_CANCELLED))

/* Rings whenever the match enters one of `states`, a union of WATCH_STATE()s. */
match_watch *watch_open(store *db, int64_t match_id, unsigned states);
void watch_close(match_watch *watch);

/* Returns whether it has rung since the last wait, sleeping until it does or time is up. */
bool watch_wait(match_watch *watch, int64_t timeout_ns);

/* Rings it from another thread. */
void watch_ring(match_watch *watch);
