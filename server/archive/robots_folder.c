#include "archive/robots_folder.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"

typedef struct {
    char *path, *version;
} best_jar;

static void consider(best_jar *best, bot_reference wanted, const char *path, const char *version) {
    bool suits = wanted.version[0] == '\0' || text_equal(wanted.version, version);
    if (suits && (best->path == NULL || strverscmp(version, best->version) > 0)) {
        free(best->path);
        free(best->version);
        *best = (best_jar){text_copy(path), text_copy(version)};
    }
}

/* A jar's contents say what it is. If they cannot be read, its name is taken at its word, so that
 * the user hears what is wrong with it. */
static void consider_jar(best_jar *best, bot_reference wanted, const char *path) {
    buffer jar = {0};
    catalog bots = {0};
    failure ignored;
    if (file_read(path, PACKAGE_MAX_BYTES, &jar, &ignored) &&
        catalog_read_jar(&bots, buffer_bytes(&jar), &ignored)) {
        for (size_t i = 0; i < bots.entries.count; i++) {
            if (text_equal(bots.entries.items[i].name, wanted.name)) {
                consider(best, wanted, path, bots.entries.items[i].version);
            }
        }
    } else {
        char *conventional = text_format("/%s_%s.jar", wanted.name, wanted.version);
        if (text_ends_with(path, conventional)) {
            consider(best, wanted, path, wanted.version);
        }
        free(conventional);
    }
    catalog_free(&bots);
    buffer_free(&jar);
}

static char *find_jar(const char *folder, const char *name_start, bot_reference wanted) {
    best_jar best = {0};
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (text_starts_with(name, name_start) && text_has_extension(name, ".jar")) {
            char *path = text_format("%s/%s", folder, name);
            consider_jar(&best, wanted, path);
            free(path);
        }
        free(entries[i]);
    }
    free(entries);
    free(best.version);
    return best.path;
}

static bool has_file(const char *folder, const char *name, const char *ending) {
    char *stem = class_name_slashed(name);
    char *path = text_format("%s/%s%s", folder, stem, ending);
    bool found = access(path, F_OK) == 0;
    free(path);
    free(stem);
    return found;
}

char *robots_folder_find(const char *folder, bot_reference wanted) {
    bool has_classes =
        has_file(folder, wanted.name, ".class") || has_file(folder, wanted.name, ".team");
    char *jar = has_classes && wanted.loose ? NULL : find_jar(folder, wanted.name, wanted);
    return jar == NULL && has_classes ? text_copy(folder) : jar;
}

char *robots_folder_search(const char *folder, bot_reference wanted) {
    return find_jar(folder, "", wanted);
}
