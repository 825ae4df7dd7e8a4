#include "archive/folder.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>

#include "archive/class_path.h"
#include "base/files.h"
#include "base/text.h"

static int compare_names(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

typedef LIST(char *) path_list;

static void free_paths(path_list *paths) {
    for (size_t i = 0; i < paths->count; i++) {
        free(paths->items[i]);
    }
    free(paths->items);
}

static bool cannot_read(const char *path, int error, failure *why) {
    errno = error;
    failure_set_errno(why, "cannot read %s", path);
    why->kind = error == ENOENT ? FAILURE_NOT_FOUND : FAILURE_INVALID;
    return false;
}

/* Lists the files below a folder, relative to it, but for hidden ones. `root` ends with a slash. */
static bool list_files(char *root, path_list *paths, failure *why) {
    FTS *walk = fts_open((char *[]){root, NULL}, FTS_LOGICAL | FTS_NOCHDIR, compare_names);
    if (walk == NULL) {
        return cannot_read(root, errno, why);
    }
    bool done = true;
    int seen = 0;
    for (FTSENT *entry = fts_read(walk); done && entry != NULL; entry = fts_read(walk)) {
        if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
            fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_errno != 0 && entry->fts_info != FTS_SLNONE) {
            done = cannot_read(entry->fts_path, entry->fts_errno, why);
        } else if (entry->fts_info != FTS_DP && ++seen > PACKAGE_MAX_ENTRIES) {
            done = FAIL(why, FAILURE_TOO_LARGE,
                        "the folder has more than the limit of %d files; name the one that holds "
                        "just the compiled classes",
                        PACKAGE_MAX_ENTRIES);
        } else if (entry->fts_info == FTS_F) {
            LIST_ADD(paths, text_copy(entry->fts_path + strlen(root)));
        }
    }
    fts_close(walk);
    return done;
}

static bool read_below(const char *root, const char *path, buffer *content, failure *why) {
    char *full = text_format("%s%s", root, path);
    bool done = file_read(full, PACKAGE_MAX_BYTES, content, why);
    free(full);
    return done;
}

/* How a path in the folder becomes a path in the jar: `drop` comes off its front, `add` goes on. */
typedef struct {
    char *drop, *add;
} relocation;

/* Compares where a class is with where its package says it should be. */
static relocation relocation_for(const char *path, const char *class_name) {
    char *actual = text_format("/%s", path);
    char *proper = text_format("/%s.class", class_name);
    int extra = (int)strlen(actual) - (int)strlen(proper);
    relocation move = {
        text_format("%.*s", text_ends_with(actual, proper) ? extra : 0, actual + 1),
        text_format("%.*s", text_ends_with(proper, actual) ? -extra : 0, proper + 1),
    };
    free(proper);
    free(actual);
    return move;
}

static bool read_class_below(const char *root, const char *path, class_file *outline) {
    buffer content = {0};
    failure ignored; /* it comes up again when the file is read for the jar */
    bool sound = text_ends_with(path, ".class") && read_below(root, path, &content, &ignored) &&
                 class_file_read(buffer_bytes(&content), outline);
    buffer_free(&content);
    return sound;
}

/* Nothing moves if any class is in its place already. Otherwise the first speaks for them all. */
static relocation find_relocation(const char *root, const path_list *paths) {
    relocation first = {0};
    bool in_place = false;
    for (size_t i = 0; !in_place && i < paths->count; i++) {
        class_file outline;
        if (read_class_below(root, paths->items[i], &outline)) {
            char *proper = text_format("%s.class", outline.name);
            in_place = text_equal(paths->items[i], proper);
            first = first.drop == NULL ? relocation_for(paths->items[i], outline.name) : first;
            free(proper);
            class_file_free(&outline);
        }
    }
    if (first.drop != NULL && !in_place) {
        return first;
    }
    free(first.drop);
    free(first.add);
    return (relocation){text_copy(""), text_copy("")};
}

/* Robocode's robots folder keeps other people's jars beside one's own classes. */
static bool belongs_in_jar(const char *path, const relocation *move) {
    return text_starts_with(path, move->drop) && !text_has_extension(path, ".jar") &&
           text_is_valid(path, strlen(path));
}

static bool read_files(const char *root, const path_list *paths, file_set *files, failure *why) {
    relocation move = find_relocation(root, paths);
    size_t total = 0;
    bool done = true;
    for (size_t i = 0; done && i < paths->count; i++) {
        if (!belongs_in_jar(paths->items[i], &move)) {
            continue;
        }
        buffer content = {0};
        char *path = text_format("%s%s", move.add, paths->items[i] + strlen(move.drop));
        done = read_below(root, paths->items[i], &content, why);
        file_set_add(files, path, buffer_bytes(&content));
        total += content.size;
        free(path);
        buffer_free(&content);
        if (total > PACKAGE_MAX_BYTES) {
            done = FAIL(why, FAILURE_TOO_LARGE,
                        "the folder holds more than the limit of %d MiB; name the one that holds "
                        "just the compiled classes",
                        PACKAGE_MAX_BYTES >> 20);
        }
    }
    free(move.drop);
    free(move.add);
    file_set_sort(files);
    return done;
}

static void add_description(file_set *files, const char *class_name) {
    char *path = text_format("%s.properties", class_name);
    char *name = class_name_dotted(class_name);
    char *content = text_format("robot.classname=%s\n", name);
    file_set_add(files, path, bytes_of_text(content));
    free(content);
    free(name);
    free(path);
}

/* A jar's robots need a description, though a folder's do not. */
static void describe_robots(file_set *files) {
    size_t mention_count = 0;
    class_path classes = class_path_of(*files, &mention_count);
    *files = (file_set){0};
    for (size_t i = 0; i < classes.files.count; i++) {
        const char *name = classes.classes[i].name;
        file_set_add(files, classes.files.items[i].path, classes.files.items[i].content);
        if (class_path_is_robot(&classes, i) &&
            file_set_find(&classes.files, name, ".properties") == NULL) {
            add_description(files, name);
        }
    }
    class_path_free(&classes);
    file_set_sort(files);
}

bool folder_read(const char *folder, file_set *files, failure *why) {
    char *root = text_format("%s%s", folder, text_ends_with(folder, "/") ? "" : "/");
    path_list paths = {0};
    bool done = list_files(root, &paths, why) && read_files(root, &paths, files, why);
    if (done) {
        describe_robots(files);
    }
    free_paths(&paths);
    free(root);
    return done;
}

bool folder_make_jar(const char *folder, buffer *jar, failure *why) {
    file_set files = {0};
    bool done =
        folder_read(folder, &files, why) &&
        (files.count > 0 || FAIL(why, FAILURE_INVALID, "the folder holds no compiled classes")) &&
        jar_pack(&files, jar, why);
    file_set_free(&files);
    return done;
}
