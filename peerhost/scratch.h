/*
 * Without namespaces, a guest's files lie in a real folder, locked for as long as its warden lives.
 * These functions change the working directory.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Makes the folder, with `host` and `data` inside, and enters it. Clears away abandoned ones. */
void scratch_enter(const char *parent);

/* Once the guest is gone. Does nothing in the guest, or if no folder was made. */
void scratch_remove(void);

typedef struct {
    int64_t bytes, entries;
} scratch_usage;

/* What `data` holds, counting the holes in sparse files. */
bool scratch_measure(scratch_usage *usage);
