/* A thread that does one chore at once, and then again after each pause. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/failure.h"

typedef struct ticker ticker;

/* Returns whether there is more to do, which skips the pause. */
typedef bool ticker_chore(void *context);

ticker *ticker_start(int64_t pause_ns, ticker_chore *chore, void *context, failure *why);

/* Waits for the chore in hand. Takes NULL. */
void ticker_stop(ticker *self);
