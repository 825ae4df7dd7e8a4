/*
 * Without namespaces, a guest's files lie in a real folder, locked for as long as its warden lives.
 * These functions change the working directory.
 */
#pragma once

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/statvfs.h>

enum { MAX_DATA_BYTES = 16 * 1024 * 1024 };

/* On a full disk a robot would fail to unpack, and be blamed for it. */
static inline bool scratch_has_room(const char *parent) {
    struct statvfs disk;
    errno = ENOSPC;
    return statvfs(parent, &disk) == 0 &&
           (disk.f_blocks == 0 || disk.f_bavail * disk.f_frsize >= MAX_DATA_BYTES);
}

/* Makes the folder, with `host` and `data` inside, and enters it. Clears away abandoned ones. */
void scratch_enter(const char *parent);

/* Once the guest is gone. Does nothing in the guest, or if no folder was made. */
void scratch_remove(void);

typedef struct {
    int64_t bytes, entries;
} scratch_usage;

/* What `data` holds, counting the holes in sparse files. */
bool scratch_measure(scratch_usage *usage);
