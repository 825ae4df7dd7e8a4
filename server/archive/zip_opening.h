/* Opens a stranger's zip so that libzip's work stays in proportion to the limits. */
#pragma once

#include <stdbool.h>
#include <zip.h>

#include "base/buffer.h"

/* Upper bounds on the list of files, whichever part of the archive claims to be that. */
typedef struct {
    uint64_t entries, size;
} list_bounds;

list_bounds bound_zip_list(bytes archive);

/* NULL if it is no zip. Keeps no pointer into the bytes. */
zip_t *open_zip(bytes archive);

/*
 * Appends a copy whose list lacks the files that are unwanted, so that they count against no limit.
 * Returns false if there are none, or if the list cannot be followed.
 */
bool zip_leave_out(bytes archive, bool (*is_unwanted)(const char *path), buffer *out);
