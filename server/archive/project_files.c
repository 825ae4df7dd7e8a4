#include "archive/project_files.h"

#include <errno.h>
#include <fts.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "archive/java_source.h"
#include "archive/zip_opening.h"
#include "base/encoding.h"
#include "base/files.h"
#include "base/text.h"

static bool is_ignored_name(const char *name) {
    static const char *const FOLDERS[] = {"__MACOSX", "__pycache__",   "node_modules",
                                          "venv",     "site-packages", NULL};
    static const char *const EXTENSIONS[] = {".pdf", ".doc", ".docx", ".odt", ".ppt", ".pptx",
                                             ".avi", ".mkv", ".mov",  ".mp4", ".exe", ".msi"};
    bool ignored =
        (name[0] == '.' && name[strspn(name, ".")] != '\0') || text_is_among(name, FOLDERS);
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        ignored = ignored || text_has_extension(name, EXTENSIONS[i]);
    }
    return ignored;
}

bool project_path_is_ignored(const char *path) {
    char *copy = text_copy(path);
    bool ignored = false;
    for (char *rest = copy; !ignored && rest != NULL;) {
        ignored = is_ignored_name(strsep(&rest, "/\\"));
    }
    free(copy);
    return ignored;
}

bool project_path_is_packaged_bot(const char *path) {
    const char *name = text_file_name(path);
    const char *underscore = strrchr(name, '_');
    return text_has_extension(name, ".jar") && underscore != NULL && strchr(name, '.') < underscore;
}

bool project_files_unzip(bytes zip, jar_tally *tally, file_set *files, failure *why) {
    buffer kept = {0};
    bool is_filtered = zip_leave_out(zip, project_path_is_ignored, &kept);
    bool done = jar_unpack(is_filtered ? buffer_bytes(&kept) : zip, tally, files, why);
    buffer_free(&kept);
    return done;
}

typedef struct {
    file_set *files;
    size_t root_length; /* of what is cut from the front of each path */
    bool (*is_wanted)(const FTSENT *entry);
    size_t entries, size, packaged_size;
} folder_walk;

static bool cannot_read(const char *path, int error, failure *why) {
    errno = error;
    failure_set_errno(why, "cannot read %s", path);
    why->kind = error == ENOENT ? FAILURE_NOT_FOUND : FAILURE_INVALID;
    return false;
}

/* Robocode's own folder of robots may hold a whole ladder's jars beside one's own classes. */
static bool read_entry(folder_walk *walk, const FTSENT *entry, failure *why) {
    enum { MAX_PACKAGED_BYTES = 512 * 1024 * 1024 };
    const char *path = entry->fts_path + walk->root_length;
    *(project_path_is_packaged_bot(path) ? &walk->packaged_size : &walk->size) +=
        (size_t)entry->fts_statp->st_size;
    if (walk->size > PACKAGE_MAX_UNPACKED_BYTES || walk->packaged_size > MAX_PACKAGED_BYTES) {
        return FAIL(why, FAILURE_TOO_LARGE,
                    "the folder holds more than the limit of %d MiB (reached at %s); name the one "
                    "that holds just the bot",
                    PACKAGE_MAX_UNPACKED_BYTES >> 20, path);
    }
    buffer content = {0};
    bool done = file_read(entry->fts_path, PACKAGE_MAX_UNPACKED_BYTES, &content, why);
    if (done && jar_path_is_safe(path)) {
        file_set_add(walk->files, path, buffer_bytes(&content));
    }
    buffer_free(&content);
    return done;
}

/* `root` ends with a slash. */
static bool walk_folder(folder_walk *walk, char *root, failure *why) {
    FTS *tree = fts_open((char *[]){root, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    if (tree == NULL) {
        return cannot_read(root, errno, why);
    }
    bool done = true;
    for (FTSENT *entry = fts_read(tree); done && entry != NULL; entry = fts_read(tree)) {
        if (entry->fts_level > 0 && (is_ignored_name(entry->fts_name) || !walk->is_wanted(entry))) {
            fts_set(tree, entry, FTS_SKIP);
        } else if (entry->fts_errno != 0 && entry->fts_info != FTS_SLNONE) {
            done = cannot_read(entry->fts_path, entry->fts_errno, why);
        } else if (entry->fts_info != FTS_DP && ++walk->entries > PACKAGE_MAX_ENTRIES) {
            done = FAIL(why, FAILURE_TOO_LARGE,
                        "the folder has more than the limit of %d files; name the one that holds "
                        "just the bot",
                        PACKAGE_MAX_ENTRIES);
        } else if (entry->fts_info == FTS_F) {
            done = read_entry(walk, entry, why);
        }
    }
    fts_close(tree);
    return done;
}

static bool is_anything(const FTSENT *entry) {
    (void)entry;
    return true;
}

bool project_files_read_folder(const char *folder, file_set *files, failure *why) {
    char *root = text_format("%s%s", folder, text_ends_with(folder, "/") ? "" : "/");
    folder_walk walk = {.files = files, .root_length = strlen(root), .is_wanted = is_anything};
    bool done = walk_folder(&walk, root, why);
    file_set_sort(files);
    free(root);
    return done;
}

static bool belongs_to_a_package(const FTSENT *entry) {
    return entry->fts_level > 1 || text_ends_with(entry->fts_name, ".data") ||
           (entry->fts_info == FTS_F && (text_has_extension(entry->fts_name, ".java") ||
                                         text_ends_with(entry->fts_name, ".properties")));
}

/* The folders of the packages that a source file imports, if it lies in its own package's. */
static void list_imported_folders(const package_file *file, text_list *folders) {
    buffer text = {0};
    encoding_to_utf8(file->content, &text);
    java_source source = java_source_read(buffer_text(&text));
    char *folder = text_folder(file->path);
    for (size_t i = 0; text_ends_with_path(folder, source.package) && i < source.imports.count;
         i++) {
        int root_length = (int)(strlen(folder) - strlen(source.package));
        char *import = text_format("/%.*s%s", root_length, folder, source.imports.items[i]);
        char *package = text_folder(import);
        if (!file_is_folder(package)) { /* it names a member of a class */
            package[strlen(package) - 1] = '\0';
            *(char *)text_file_name(package) = '\0';
        }
        if (strlen(package) > 1 + (size_t)root_length && file_is_folder(package)) {
            text_list_add(folders, text_copy(package));
        }
        free(package);
        free(import);
    }
    free(folder);
    java_source_free(&source);
    buffer_free(&text);
}

static bool read_packages(const char *first_folder, file_set *files, failure *why) {
    folder_walk walk = {.files = files, .root_length = 1, .is_wanted = belongs_to_a_package};
    text_list pending = {0};
    text_list visited = {0};
    text_list_add(&pending, text_copy(first_folder));
    bool done = true;
    for (size_t next = 0, scanned = files->count; done && next < pending.count; next++) {
        if (!text_list_has(&visited, pending.items[next])) {
            text_list_add(&visited, text_copy(pending.items[next]));
            text_list_sort_unique(&visited);
            done = walk_folder(&walk, pending.items[next], why);
        }
        for (; scanned < files->count; scanned++) {
            if (text_has_extension(files->items[scanned].path, ".java")) {
                list_imported_folders(&files->items[scanned], &pending);
            }
        }
    }
    text_list_free(&visited);
    text_list_free(&pending);
    return done;
}

/* A Tank Royale bot's NAME.json. */
static bool read_description_beside(const char *path_in_set, file_set *files, failure *why) {
    char *stem = text_stem(path_in_set);
    char *path = text_format("/%s.json", stem);
    buffer content = {0};
    bool is_there = access(path, R_OK) == 0;
    bool done = !is_there || file_read(path, PACKAGE_MAX_BYTES, &content, why);
    if (is_there) {
        file_set_add(files, path + 1, buffer_bytes(&content));
    }
    buffer_free(&content);
    free(path);
    free(stem);
    return done;
}

bool project_files_read_lone(const char *path, file_set *files, char **path_in_set, failure *why) {
    char *given_folder = text_folder(path);
    char real[PATH_MAX];
    buffer content = {0};
    bool done = file_read(path, PACKAGE_MAX_BYTES, &content, why) &&
                (realpath(given_folder[0] == '\0' ? "." : given_folder, real) != NULL ||
                 cannot_read(given_folder, errno, why));
    char *folder = text_format("%s/", !done || text_equal(real, "/") ? "" : real);
    *path_in_set = text_format("%s%s", folder + 1, text_file_name(path));
    text_mend(*path_in_set, strlen(*path_in_set));
    file_set_add(files, *path_in_set, buffer_bytes(&content));
    done = done && read_description_beside(*path_in_set, files, why) &&
           (!text_has_extension(path, ".java") || read_packages(folder, files, why));
    file_set_sort_unique(files);
    free(folder);
    buffer_free(&content);
    free(given_folder);
    return done;
}
