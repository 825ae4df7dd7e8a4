/*
 * Sleeping until a match changes state, in whichever process that happens. A wakeup is only a hint
 * to look again: open it, read the database, and then wait. It also fires when an announcement may
 * have been missed.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct wakeup wakeup;

enum { WAKEUP_ANY_MATCH = 0 };

#define WAKEUP_STATE(state) (1U << (state))

/* With WAKEUP_ANY_MATCH, it stands for a change in the state of any build. */
#define WAKEUP_BUILD (1U << 16)

/* Fires whenever the match enters one of `states`, a union of WAKEUP_STATE()s. */
wakeup *wakeup_open(int64_t match_id, unsigned states);

void wakeup_close(wakeup *self);

/* Returns whether it has fired since the last wait, sleeping until it does or time is up. */
bool wakeup_wait(wakeup *self, int64_t timeout_ns);

/* Fires it from another thread. */
void wakeup_signal(wakeup *self);

/* Fires all of this process's that wait for that match to enter one of those states. */
void wakeup_announce(int64_t match_id, unsigned states);
