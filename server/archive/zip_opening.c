/* The records are those of PKWARE's APPNOTE.TXT, section 4.3. */
#include "archive/zip_opening.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum { ENTRY_BYTES = 46, LOCATOR_BYTES = 20, END_BYTES = 22, MAX_COMMENT_BYTES = 65535 };

static size_t two_bytes(const uint8_t *at) {
    return at[0] + 256U * at[1];
}

/* With its name, its extra fields and its comment. */
static size_t size_of_entry(const uint8_t *entry) {
    return ENTRY_BYTES + two_bytes(entry + 28) + two_bytes(entry + 30) + two_bytes(entry + 32);
}

/* The count that an archive declares is no bound: libzip lets it wrap round. */
list_bounds bound_zip_list(bytes archive) {
    list_bounds bounds = {0};
    for (size_t at = 0; at + ENTRY_BYTES <= archive.size; at++) {
        const uint8_t *entry = archive.data + at;
        if (entry[0] == 'P' && memcmp(entry, "PK\1\2", 4) == 0) {
            bounds.entries++;
            bounds.size += size_of_entry(entry);
        }
    }
    return bounds;
}

/* The last whose comment fits. Earlier ones belong to zips that are stored inside. */
static const uint8_t *find_end_record(bytes archive) {
    for (size_t after = 0; after <= MAX_COMMENT_BYTES && after + END_BYTES <= archive.size;
         after++) {
        const uint8_t *end = archive.data + archive.size - after - END_BYTES;
        if (memcmp(end, "PK\5\6", 4) == 0 && two_bytes(end + END_BYTES - 2) <= after) {
            return end;
        }
    }
    return NULL;
}

/*
 * If libzip sees two end records in the last 64 KiB, it compares them in a way that a forger can
 * make last for hours. So the archive is given a blank tail, which ends in a copy of the right one.
 */
static zip_source_t *source_with_one_end(bytes archive, const uint8_t *end) {
    enum { TAIL_BYTES = 66000 };
    bool is_zip64 =
        end - archive.data >= LOCATOR_BYTES && memcmp(end - LOCATOR_BYTES, "PK\6\7", 4) == 0;
    size_t kept = END_BYTES + (is_zip64 ? LOCATOR_BYTES : 0);
    uint8_t *copy = memory_new(archive.size + TAIL_BYTES, 1);
    memcpy(copy, archive.data, archive.size);
    memcpy(copy + archive.size + TAIL_BYTES - kept, end + END_BYTES - kept,
           kept - 2); /* no comment */
    zip_source_t *source = zip_source_buffer_create(copy, archive.size + TAIL_BYTES, 1, NULL);
    if (source == NULL) {
        free(copy);
    }
    return source;
}

zip_t *open_zip(bytes archive) {
    const uint8_t *end = find_end_record(archive);
    zip_source_t *source = end == NULL ? NULL : source_with_one_end(archive, end);
    zip_t *zip = source == NULL ? NULL : zip_open_from_source(source, ZIP_RDONLY, NULL);
    if (zip == NULL) {
        zip_source_free(source);
    }
    return zip;
}

static void append_number(buffer *out, size_t number, int size) {
    for (int i = 0; i < size; i++) {
        *buffer_extend(out, 1) = (uint8_t)(number >> (8 * i));
    }
}

static void append_end_record(buffer *out, size_t count, size_t list_start) {
    size_t list_size = out->size - list_start;
    buffer_append(out, "PK\5\6\0\0\0\0", 8); /* with the numbers of two disks */
    append_number(out, count, 2);
    append_number(out, count, 2);
    append_number(out, list_size, 4);
    append_number(out, list_start, 4);
    append_number(out, 0, 2); /* no comment */
}

bool zip_leave_out(bytes archive, bool (*is_unwanted)(const char *path), buffer *out) {
    const uint8_t *end = find_end_record(archive);
    size_t start = end == NULL ? SIZE_MAX : two_bytes(end + 16) + 65536 * two_bytes(end + 18);
    if (start >= archive.size) {
        return false;
    }
    buffer_append(out, archive.data, start);
    size_t kept = 0;
    size_t seen = 0;
    const uint8_t *entry = archive.data + start;
    for (; end - entry >= ENTRY_BYTES && memcmp(entry, "PK\1\2", 4) == 0 &&
           (size_t)(end - entry) >= size_of_entry(entry);
         entry += size_of_entry(entry), seen++) {
        char *path = text_format("%.*s", (int)two_bytes(entry + 28), entry + ENTRY_BYTES);
        if (!is_unwanted(path)) {
            buffer_append(out, entry, size_of_entry(entry));
            kept++;
        }
        free(path);
    }
    append_end_record(out, kept, start);
    return kept < seen && (entry == end || (entry < end && memcmp(entry, "PK\6\6", 4) == 0));
}
