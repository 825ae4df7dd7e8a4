/* Paces the lines that a long job logs about how far it has got. */
#pragma once

#include <stdbool.h>

#include "base/clock.h"

#define PROGRESS_INTERVAL_NS (2 * SECOND_NS)

typedef struct {
    int64_t next_ns;
} progress;

static inline progress progress_start(void) {
    return (progress){clock_now_ns() + PROGRESS_INTERVAL_NS};
}

static inline bool progress_is_due(progress *self) {
    bool is_due = clock_now_ns() >= self->next_ns;
    if (is_due) {
        *self = progress_start();
    }
    return is_due;
}
