/* Limits how often each of any number of keys may do something, in fixed memory. */
#pragma once

#include "base/buffer.h"

typedef struct throttle throttle;

/* A key that has rested may go `burst` times at once, and from then on once in each interval. */
throttle *throttle_create(int64_t interval_ns, int burst);
void throttle_destroy(throttle *self);

/* Returns 0 and counts it, or how long the key must wait. Any thread may call. */
int64_t throttle_take(throttle *self, bytes key, int64_t now_ns);
