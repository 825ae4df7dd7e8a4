#include "archive/robots_folder.h"

#include <dirent.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "archive/project_files.h"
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
        catalog_read_jar(&bots, buffer_bytes(&jar), &(jar_tally){0}, &ignored)) {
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

static int compare_names(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool has_file(const char *folder, const char *name, const char *ending) {
    char *stem = class_name_slashed(name);
    char *path = text_format("%s/%s%s", folder, stem, ending);
    bool found = access(path, F_OK) == 0;
    free(path);
    free(stem);
    return found;
}

static bool has_loose_files(const char *folder, const char *name) {
    return has_file(folder, name, ".class") || has_file(folder, name, ".java") ||
           has_file(folder, name, ".team");
}

char *robots_folder_find(const char *folder, bot_reference wanted) {
    bool is_loose = has_loose_files(folder, wanted.name);
    char *jar = is_loose && wanted.loose ? NULL : find_jar(folder, wanted.name, wanted);
    return jar == NULL && is_loose ? text_copy(folder) : jar;
}

/* A development path may be a whole project, whose classes lie some folders down. */
char *robots_folder_search(const char *folder, bot_reference wanted) {
    enum { MAX_DEPTH = 4 }; /* as in build/classes/java/main */
    char *root = text_copy(folder);
    FTS *tree =
        fts_open((char *[]){root, NULL}, FTS_LOGICAL | FTS_NOCHDIR | FTS_NOSTAT, compare_names);
    char *found = NULL;
    for (FTSENT *entry = NULL; tree != NULL && found == NULL && (entry = fts_read(tree)) != NULL;) {
        if (entry->fts_level > MAX_DEPTH ||
            (entry->fts_level > 0 && project_path_is_ignored(entry->fts_name))) {
            fts_set(tree, entry, FTS_SKIP);
        } else if (entry->fts_info == FTS_D) {
            found = has_loose_files(entry->fts_path, wanted.name)
                        ? text_copy(entry->fts_path)
                        : find_jar(entry->fts_path, "", wanted);
        }
    }
    if (tree != NULL) {
        fts_close(tree);
    }
    free(root);
    return found;
}

static text_list split_paths(const properties *settings, const char *key) {
    text_list paths = {0};
    char *copy = text_copy(properties_get(settings, key));
    for (char *rest = copy; rest != NULL;) {
        text_list_add(&paths, text_copy(text_trim(strsep(&rest, ",:"))));
    }
    free(copy);
    return paths;
}

static void add_if_folder(const char *home, const char *path, text_list *folders) {
    char *full = path[0] == '/' ? text_copy(path) : text_format("%s/%s", home, path);
    if (path[0] != '\0' && file_is_folder(full)) {
        text_list_add(folders, text_copy(full));
    }
    free(full);
}

void robots_folders_of_installation(const char *home, text_list *folders) {
    add_if_folder(home, "robots", folders);
    char *path = text_format("%s/config/robocode.properties", home);
    buffer content = {0};
    properties settings = {0};
    failure ignored; /* most battle files have no installation around them */
    if (file_read(path, PROPERTIES_MAX_BYTES, &content, &ignored)) {
        properties_read(buffer_bytes(&content), &settings, &ignored);
    }
    text_list paths = split_paths(&settings, "robocode.options.development.path");
    text_list excluded = split_paths(&settings, "robocode.options.development.path.excluded");
    text_list_sort_unique(&excluded);
    for (size_t i = 0; i < paths.count; i++) {
        if (!text_list_has(&excluded, paths.items[i])) {
            add_if_folder(home, paths.items[i], folders);
        }
    }
    text_list_free(&excluded);
    text_list_free(&paths);
    properties_free(&settings);
    buffer_free(&content);
    free(path);
}
