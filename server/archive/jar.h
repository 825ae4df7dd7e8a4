/* Zip archives in memory: unpacked within limits, and packed the same way every time. */
#pragma once

#include "archive/package.h"
#include "base/memory.h"

/* Owns its paths and contents. Once sorted, it is in strcmp() order of path. */
typedef LIST(package_file) file_set;

/* Copies both arguments. */
void file_set_add(file_set *files, const char *path, bytes content);
void file_set_sort(file_set *files);
void file_set_free(file_set *files);

/* The file whose path is `stem` followed by `ending`, in a sorted set; or NULL. */
const package_file *file_set_find(const file_set *files, const char *stem, const char *ending);

/* What has been unpacked so far. A jar shares the limits with the jars nested in it. */
typedef struct {
    uint64_t size;
    uint64_t entries;
} jar_tally;

/*
 * Fills `files`, sorted, leaving out folders. Every path is relative, with no empty, "." or ".."
 * part and no control character. The caller frees `files` whatever the outcome.
 */
bool jar_unpack(bytes jar, jar_tally *tally, file_set *files, failure *why);

/* Appends a jar whose bytes depend only on the files and their order. */
bool jar_pack(const file_set *files, buffer *out, failure *why);

/* A smaller one, without that promise. */
bool zip_pack_compressed(const file_set *files, buffer *out, failure *why);
