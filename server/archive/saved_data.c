#include "archive/saved_data.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static char *directory_of(const char *class_name) {
    char *directory = text_format("%s.data/", class_name);
    for (size_t i = 0; class_name[i] != '\0'; i++) {
        directory[i] = (char)(directory[i] == '.' ? '/' : directory[i]);
    }
    return directory;
}

file_set saved_data_of(const file_set *data, const char *class_name) {
    char *directory = directory_of(class_name);
    size_t first = file_set_seek(data, directory);
    size_t end = first;
    while (end < data->count && text_starts_with(data->items[end].path, directory)) {
        end++;
    }
    free(directory);
    return end == first ? (file_set){0} : (file_set){data->items + first, end - first, 0};
}

/* A file that is also a folder could not be unpacked, and the robot would never load again. */
static bool is_also_folder(const file_set *files, const char *path) {
    char *folder = text_format("%s/", path);
    size_t place = file_set_seek(files, folder);
    bool is_folder = place < files->count && text_starts_with(files->items[place].path, folder);
    free(folder);
    return is_folder;
}

static bool check_directory(const file_set *files, failure *why) {
    if (files->count > SAVED_DATA_MAX_FILES) {
        return FAIL(why, FAILURE_TOO_LARGE, "it has more than %d files", SAVED_DATA_MAX_FILES);
    }
    size_t size = 0;
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->items[i].path;
        if (strlen(path) > PACKAGE_MAX_PATH_BYTES || !jar_path_is_safe(path) ||
            strchr(path, '\\') != NULL || is_also_folder(files, path)) {
            return FAIL(why, FAILURE_INVALID, "one of its files has a name that is not safe");
        }
        size += files->items[i].content.size;
    }
    return size <= SAVED_DATA_MAX_BYTES ||
           FAIL(why, FAILURE_TOO_LARGE, "it has %zu bytes, and the quota is %d", size,
                SAVED_DATA_MAX_BYTES);
}

static bool is_first_of_its_class(const bot_package *bot, int member) {
    int first = 0;
    while (!text_equal(bot->members[first].class_name, bot->members[member].class_name)) {
        first++;
    }
    return first == member;
}

bool saved_data_check(const file_set *data, const bot_package *bot, failure *why) {
    size_t count = 0;
    for (int i = 0; i < bot->member_count; i++) {
        file_set own = saved_data_of(data, bot->members[i].class_name);
        if (!check_directory(&own, why)) {
            return false;
        }
        count += is_first_of_its_class(bot, i) ? own.count : 0;
    }
    return count == data->count ||
           FAIL(why, FAILURE_INVALID, "it has a file outside the data directories of %s",
                bot->name);
}

/* Each file is its path, a NUL, its size in four bytes with the highest first, and its content. */
static bool unpack(bytes packed, file_set *files, failure *why) {
    for (size_t at = 0; at < packed.size && files->count <= SAVED_DATA_MAX_FILES;) {
        const char *path = (const char *)packed.data + at;
        size_t start = at + strnlen(path, packed.size - at) + 5;
        size_t size = 0;
        for (size_t i = start - 4; start <= packed.size && i < start; i++) {
            size = size << 8 | packed.data[i];
        }
        if (start > packed.size || size > packed.size - start) {
            return FAIL(why, FAILURE_INVALID, "its host's list of files is cut short");
        }
        file_set_add(files, path, (bytes){packed.data + start, size});
        at = start + size;
    }
    file_set_sort_unique(files);
    return true;
}

static void add_other_directories(file_set *files, const file_set *data, const char *class_name) {
    char *directory = directory_of(class_name);
    for (size_t i = 0; i < data->count; i++) {
        if (!text_starts_with(data->items[i].path, directory)) {
            file_set_add(files, data->items[i].path, data->items[i].content);
        }
    }
    file_set_sort(files);
    free(directory);
}

bool saved_data_replace(file_set *data, const char *class_name, bytes packed, failure *why) {
    file_set files = {0};
    bool good = unpack(packed, &files, why) && check_directory(&files, why) &&
                (saved_data_of(&files, class_name).count == files.count ||
                 FAIL(why, FAILURE_INVALID, "it has a file outside its data directory"));
    if (!good) {
        file_set_free(&files);
        return false;
    }
    add_other_directories(&files, data, class_name);
    file_set_free(data);
    *data = files;
    return true;
}

static bool holds(const file_set *files, const package_file *file) {
    const package_file *found = file_set_find(files, file->path, "");
    return found != NULL && bytes_equal(found->content, file->content);
}

bool saved_data_equal(const file_set *one, const file_set *other) {
    bool equal = one->count == other->count;
    for (size_t i = 0; equal && i < one->count; i++) {
        equal = holds(other, &one->items[i]);
    }
    return equal;
}

file_set saved_data_merge(const file_set *stored, const file_set *before, const file_set *after) {
    file_set merged = {0};
    for (size_t i = 0; i < after->count; i++) {
        if (!holds(before, &after->items[i])) {
            file_set_add(&merged, after->items[i].path, after->items[i].content);
        }
    }
    for (size_t i = 0; i < stored->count; i++) {
        const package_file *file = &stored->items[i];
        const package_file *latest = file_set_find(after, file->path, "");
        bool is_untouched =
            latest == NULL ? file_set_find(before, file->path, "") == NULL : holds(before, latest);
        if (is_untouched) {
            file_set_add(&merged, file->path, file->content);
        }
    }
    file_set_sort(&merged);
    return merged;
}
