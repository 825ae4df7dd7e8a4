/* Small jobs on files. */
#pragma once

#include "base/buffer.h"
#include "base/failure.h"

/* Appends a whole file to `out`. A missing, unreadable or oversized file is the user's failure. */
bool file_read(const char *path, size_t size_limit, buffer *out, failure *why);

bool file_is_folder(const char *path);

/* Writes everything, or returns false with errno set. */
bool file_write_all(int fd, bytes content);

/* Makes the folders that are missing, and then replaces the file in one step. */
bool file_replace(const char *path, bytes content, failure *why);

/* The full path of a program on PATH, which the caller frees; NULL if there is none. */
char *file_find_program(const char *name);

/* The user's folder for what Tankard can make again, as a new string. It may not exist yet. */
char *file_cache_folder(void);
