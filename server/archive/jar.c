#include "archive/jar.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "archive/zip_opening.h"
#include "base/text.h"

#define REPACK "package the robot again (in Robocode: Robot > Package robot or team)"

void file_set_add(file_set *files, const char *path, bytes content) {
    buffer copy = {0};
    buffer_append(&copy, content.data, content.size);
    buffer_text(&copy); /* so that even an empty file has an address */
    LIST_ADD(files, (package_file){text_copy(path), buffer_bytes(&copy)});
}

void file_set_add_all(file_set *files, const file_set *others) {
    for (size_t i = 0; i < others->count; i++) {
        file_set_add(files, others->items[i].path, others->items[i].content);
    }
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const package_file *)a)->path, ((const package_file *)b)->path);
}

void file_set_sort(file_set *files) {
    if (files->count > 0) {
        qsort(files->items, files->count, sizeof *files->items, compare_paths);
    }
}

void file_set_sort_unique(file_set *files) {
    json_t *seen = json_object();
    size_t kept = 0;
    for (size_t i = 0; i < files->count; i++) {
        package_file file = files->items[i];
        if (json_object_get(seen, file.path) == NULL) {
            json_object_set_new_nocheck(seen, file.path, json_true());
            files->items[kept++] = file;
        } else {
            free(file.path);
            free((void *)file.content.data);
        }
    }
    json_decref(seen);
    files->count = kept;
    file_set_sort(files);
}

void file_set_free(file_set *files) {
    for (size_t i = 0; i < files->count; i++) {
        free(files->items[i].path);
        free((void *)files->items[i].content.data);
    }
    free(files->items);
    *files = (file_set){0};
}

const package_file *file_set_find(const file_set *files, const char *stem, const char *ending) {
    char path[PACKAGE_MAX_PATH_BYTES + 1];
    if (files->count == 0 || strnlen(stem, sizeof path) + strlen(ending) >= sizeof path) {
        return NULL;
    }
    stpcpy(stpcpy(path, stem), ending);
    return bsearch(&(package_file){.path = path}, files->items, files->count, sizeof *files->items,
                   compare_paths);
}

size_t file_set_seek(const file_set *files, const char *path) {
    size_t first = 0;
    for (size_t end = files->count; first < end;) {
        size_t middle = (first + end) / 2;
        if (strcmp(files->items[middle].path, path) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

bool file_set_has_extension(const file_set *files, const char *extension) {
    bool found = false;
    for (size_t i = 0; !found && i < files->count; i++) {
        found = text_has_extension(files->items[i].path, extension);
    }
    return found;
}

static bool is_web_page(bytes content) {
    char start[1024] = {0};
    memcpy(start, content.data, content.size < sizeof start ? content.size : sizeof start - 1);
    return strcasestr(start, "<!doctype html") != NULL || strcasestr(start, "<html") != NULL;
}

/* Names what people commonly send in place of a jar. */
static const char *describe_impostor(bytes content) {
    if (content.size == 0) {
        return "the file is empty; send the robot's jar";
    }
    if (bytes_start_with(content, "PK")) {
        return "the jar is damaged or cut short; download it again, or " REPACK;
    }
    if (is_web_page(content)) {
        return "this is a web page, not a jar; the link led to a page about the file, so download "
               "the jar itself";
    }
    if (bytes_start_with(content, "version https://git-lfs")) {
        return "this is a Git LFS pointer, not a jar; run `git lfs pull` to get the jar itself";
    }
    return "this is not a jar, a zip, Java source or a team file";
}

bool jar_path_is_safe(const char *path) {
    for (const char *at = path; *at != '\0'; at++) {
        if (iscntrl((unsigned char)*at)) {
            return false;
        }
    }
    for (const char *part = path;; part += strcspn(part, "/") + 1) {
        size_t length = strcspn(part, "/");
        if (length <= 2 && strspn(part, ".") == length) {
            return false;
        }
        if (part[length] == '\0') {
            return strlen(path) <= PACKAGE_MAX_PATH_BYTES && text_is_valid(path, strlen(path));
        }
    }
}

bool jar_path_is_data(const char *path) {
    return strstr(path, ".data/") != NULL;
}

/* Some tools write "./a/B.class", and some on Windows "a\B.class". */
static char *tidy_path(const char *name) {
    char *path = text_copy(text_starts_with(name, "./") ? name + 2 : name);
    for (char *at = strchr(path, '\\'); at != NULL; at = strchr(at, '\\')) {
        *at = '/';
    }
    return path;
}

/* Folders, and the shadow files that macOS adds under the names of real ones. */
static bool is_clutter(const char *path) {
    return path[0] == '\0' || text_ends_with(path, "/") || text_starts_with(path, "__MACOSX/");
}

static bool check_entry(const zip_stat_t *entry, const char *path, jar_tally *tally, failure *why) {
    if (strlen(path) > PACKAGE_MAX_PATH_BYTES) {
        return FAIL(why, FAILURE_TOO_LARGE,
                    "the path \"%.60s...\" in the jar is longer than the limit of %d bytes", path,
                    PACKAGE_MAX_PATH_BYTES);
    }
    if (!jar_path_is_safe(path)) {
        return FAIL(why, FAILURE_INVALID,
                    "the jar has an entry named \"%s\"; paths must be relative, without \"..\" or "
                    "control characters, so " REPACK,
                    path);
    }
    if (entry->encryption_method != ZIP_EM_NONE) {
        return FAIL(why, FAILURE_INVALID, "%s is encrypted; pack the jar without a password", path);
    }
    if (entry->comp_method != ZIP_CM_STORE && entry->comp_method != ZIP_CM_DEFLATE) {
        return FAIL(why, FAILURE_INVALID,
                    "%s is compressed by a method that Java cannot read; " REPACK, path);
    }
    if (entry->size > PACKAGE_MAX_UNPACKED_BYTES - tally->size) {
        return FAIL(why, FAILURE_TOO_LARGE,
                    "the jar unpacks to more than the limit of %d MiB (reached at %s); leave out "
                    "what the robot does not need",
                    PACKAGE_MAX_UNPACKED_BYTES >> 20, path);
    }
    tally->size += entry->size;
    return true;
}

/* Never inflates more than the entry declares, which is what the tally counted. */
static bool read_content(zip_t *zip, const zip_stat_t *entry, uint8_t *content) {
    zip_file_t *file = zip_fopen_index(zip, entry->index, 0);
    if (file == NULL) {
        return false;
    }
    uint8_t excess = 0; /* libzip compares the checksum when a read meets the end */
    bool whole = zip_fread(file, content, entry->size) == (zip_int64_t)entry->size &&
                 zip_fread(file, &excess, 1) == 0;
    zip_fclose(file);
    return whole;
}

/* Java reads names as UTF-8. libzip's guess, code page 437, is only for those that are not. */
static const char *name_of(zip_t *zip, const zip_stat_t *entry) {
    const char *raw = zip_get_name(zip, entry->index, ZIP_FL_ENC_RAW);
    return raw != NULL && text_is_valid(raw, strlen(raw)) ? raw : entry->name;
}

/* `unclaimed` is what the entries so far have left of the jar. Were they let overlap, one long
 * stream could be inflated for each. */
static bool unpack_entry(zip_t *zip, uint64_t index, uint64_t *unclaimed, jar_tally *tally,
                         file_set *files, failure *why) {
    zip_stat_t entry;
    if (zip_stat_index(zip, index, 0, &entry) != 0 || entry.comp_size > *unclaimed) {
        return FAIL(why, FAILURE_INVALID, "the jar's list of files is damaged; " REPACK);
    }
    *unclaimed -= entry.comp_size;
    char *path = tidy_path(name_of(zip, &entry));
    bool wanted = !is_clutter(path);
    entry.size = tally->lists_only ? 0 : entry.size;
    if (!wanted || !check_entry(&entry, path, tally, why)) {
        free(path);
        return !wanted;
    }
    uint8_t *content = memory_new(entry.size, 1);
    LIST_ADD(files, (package_file){path, {content, entry.size}});
    return tally->lists_only || read_content(zip, &entry, content) ||
           FAIL(why, FAILURE_INVALID, "%s is damaged in the jar; download it again, or " REPACK,
                path);
}

/* Build tools sometimes add a file twice. That is harmless unless a class could be either. */
static bool drop_repeats(file_set *files, failure *why) {
    bool clear = true;
    size_t kept = 0;
    for (size_t i = 0; i < files->count; i++) {
        package_file file = files->items[i];
        if (kept == 0 || !text_equal(file.path, files->items[kept - 1].path)) {
            files->items[kept++] = file;
            continue;
        }
        if (!bytes_equal(files->items[kept - 1].content, file.content) &&
            !text_starts_with(file.path, "META-INF/")) {
            clear = FAIL(why, FAILURE_INVALID, "the jar has two different files named %s; " REPACK,
                         file.path);
        }
        free(file.path);
        free((void *)file.content.data);
    }
    files->count = kept;
    return clear;
}

static bool check_list(list_bounds list, const jar_tally *tally, failure *why) {
    if (tally->entries + list.entries > PACKAGE_MAX_ENTRIES) {
        return FAIL(why, FAILURE_TOO_LARGE,
                    "the jar has more than the limit of %d entries; leave out what the robot does "
                    "not need",
                    PACKAGE_MAX_ENTRIES);
    }
    return list.size <= PACKAGE_MAX_LIST_BYTES ||
           FAIL(why, FAILURE_TOO_LARGE,
                "the jar's list of files is larger than the limit of %d MiB; " REPACK,
                PACKAGE_MAX_LIST_BYTES >> 20);
}

bool jar_unpack(bytes jar, jar_tally *tally, file_set *files, failure *why) {
    list_bounds list = bound_zip_list(jar);
    if (!check_list(list, tally, why)) {
        return false;
    }
    zip_t *zip = open_zip(jar);
    uint64_t count = zip == NULL ? list.entries : (uint64_t)zip_get_num_entries(zip, 0);
    tally->entries += count; /* a list that failed to open was as much work */
    if (zip == NULL) {
        return FAIL(why, FAILURE_INVALID, "%s", describe_impostor(jar));
    }
    uint64_t unclaimed = jar.size;
    bool done = true;
    for (uint64_t index = 0; done && index < count; index++) {
        done = unpack_entry(zip, index, &unclaimed, tally, files, why);
    }
    zip_discard(zip);
    file_set_sort(files);
    return done && drop_repeats(files, why);
}

static bool pack_file(zip_t *zip, const package_file *file, int method) {
    enum { DOS_NEW_YEAR_1980 = 1 << 5 | 1 };
    zip_source_t *source = zip_source_buffer(zip, file->content.data, file->content.size, 0);
    zip_int64_t added =
        source == NULL ? -1 : zip_file_add(zip, file->path, source, ZIP_FL_ENC_UTF_8);
    if (added < 0) {
        zip_source_free(source);
        return false;
    }
    return zip_set_file_compression(zip, (zip_uint64_t)added, method, 0) == 0 &&
           zip_file_set_dostime(zip, (zip_uint64_t)added, 0, DOS_NEW_YEAR_1980, 0) == 0;
}

static bool pack_into(zip_source_t *target, const file_set *files, int method, failure *why) {
    zip_t *zip = zip_open_from_source(target, ZIP_TRUNCATE, NULL);
    if (zip == NULL) {
        return FAIL(why, FAILURE_SYSTEM, "cannot start a jar");
    }
    zip_source_keep(target); /* the archive has taken over the caller's reference */
    bool done = true;
    for (size_t i = 0; done && i < files->count; i++) {
        done = pack_file(zip, &files->items[i], method);
    }
    if (!done || zip_close(zip) != 0) {
        failure_set(why, FAILURE_SYSTEM, "cannot make a jar: %s", zip_strerror(zip));
        zip_discard(zip);
        return false;
    }
    return true;
}

static bool copy_out(zip_source_t *source, buffer *out) {
    zip_stat_t packed;
    if (zip_source_stat(source, &packed) != 0 || zip_source_open(source) != 0) {
        return false;
    }
    zip_int64_t got = zip_source_read(source, buffer_extend(out, packed.size), packed.size);
    zip_source_close(source);
    return got == (zip_int64_t)packed.size;
}

static bool pack(const file_set *files, int method, buffer *out, failure *why) {
    zip_source_t *target = zip_source_buffer_create(NULL, 0, 0, NULL);
    if (target == NULL) {
        return FAIL(why, FAILURE_SYSTEM, "cannot start a jar");
    }
    bool done = pack_into(target, files, method, why) &&
                (copy_out(target, out) || FAIL(why, FAILURE_SYSTEM, "cannot read a new jar back"));
    zip_source_free(target);
    return done;
}

/* Stored, not deflated: another version of zlib might deflate the same file to other bytes. */
bool jar_pack(const file_set *files, buffer *out, failure *why) {
    return pack(files, ZIP_CM_STORE, out, why);
}

bool zip_pack_compressed(const file_set *files, buffer *out, failure *why) {
    return pack(files, ZIP_CM_DEFLATE, out, why);
}

bool jar_pack_within_limit(const file_set *files, buffer *out, failure *why) {
    enum { MOST_TO_STORE = 4 * 1024 * 1024 };
    size_t size = 0;
    for (size_t i = 0; i < files->count; i++) {
        size += files->items[i].content.size;
    }
    return (size <= MOST_TO_STORE ? jar_pack(files, out, why)
                                  : zip_pack_compressed(files, out, why)) &&
           (out->size <= PACKAGE_MAX_BYTES ||
            FAIL(why, FAILURE_TOO_LARGE,
                 "what the bot needs, with its libraries, is larger than the limit of %d MiB",
                 PACKAGE_MAX_BYTES >> 20));
}
