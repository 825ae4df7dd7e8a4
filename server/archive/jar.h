/* Zip archives in memory: unpacked within limits, and packed the same way every time. */
#pragma once

#include "archive/package.h"
#include "base/memory.h"

/* Owns its paths and contents. Once sorted, it is in strcmp() order of path. */
typedef LIST(package_file) file_set;

/* Both make copies. */
void file_set_add(file_set *files, const char *path, bytes content);
void file_set_add_all(file_set *files, const file_set *others);

void file_set_sort(file_set *files);
void file_set_sort_unique(file_set *files); /* of files with one path, the first stays */
void file_set_free(file_set *files);

/* The file whose path is `stem` followed by `ending`, in a sorted set; or NULL. */
const package_file *file_set_find(const file_set *files, const char *stem, const char *ending);

/* Where that path is, or would be, in a sorted set. A folder's files follow from there. */
size_t file_set_seek(const file_set *files, const char *path);

bool file_set_has_extension(const file_set *files, const char *extension);

/* Whether it is relative UTF-8, with no empty, "." or ".." part and no control character. */
bool jar_path_is_safe(const char *path);

/* Robocode does not look for robots among a robot's data files. */
bool jar_path_is_data(const char *path);

/* What has been unpacked so far. A jar shares the limits with the jars nested in it. */
typedef struct jar_tally {
    uint64_t size;
    uint64_t entries;
    bool lists_only; /* each file is given as empty */
} jar_tally;

/*
 * Fills `files`, sorted, leaving out folders. Every path is safe. The caller frees `files` whatever
 * the outcome.
 */
bool jar_unpack(bytes jar, jar_tally *tally, file_set *files, failure *why);

/* Appends a jar whose bytes depend only on the files and their order. */
bool jar_pack(const file_set *files, buffer *out, failure *why);

/* A smaller one, without that promise. */
bool zip_pack_compressed(const file_set *files, buffer *out, failure *why);

/* Makes a bot's jar in an empty buffer: the first way if it is small, and else the second. */
bool jar_pack_within_limit(const file_set *files, buffer *out, failure *why);
