#include "archive/native_folder.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "archive/project_files.h"
#include "base/files.h"

static bool holds_own_description(const char *folder) {
    char *path = text_format("%s/%s.json", folder, text_file_name(folder));
    bool found = access(path, F_OK) == 0;
    free(path);
    return found;
}

char *native_folder_of_file(const char *path) {
    char *folder = realpath(path, NULL);
    for (int above = 0; folder != NULL && above < 2 && strrchr(folder, '/') != folder; above++) {
        *strrchr(folder, '/') = '\0';
        if (holds_own_description(folder)) {
            return folder;
        }
        if (!text_ends_with(folder, "/src")) {
            break;
        }
    }
    free(folder);
    return NULL;
}

/* Here each path is absolute, but for its first slash. */
static void add_below(const char *folder, const file_set *files, file_set *all) {
    for (size_t i = 0; i < files->count; i++) {
        char *path = text_format("%s%s", folder, files->items[i].path);
        file_set_add(all, path, files->items[i].content);
        free(path);
    }
}

static bool read_file(const char *path, file_set *all, failure *why) {
    buffer content = {0};
    bool done = file_read(path, PACKAGE_MAX_UNPACKED_BYTES, &content, why);
    file_set_add(all, path + 1, buffer_bytes(&content));
    buffer_free(&content);
    return done;
}

static bool read_folder(const char *path, file_set *all, failure *why) {
    file_set files = {0};
    bool done = project_files_read_folder(path, &files, why);
    add_below(path + 1, &files, all);
    file_set_free(&files);
    return done;
}

static text_list list_files_of_kind(const char *folder, const char *ending) {
    text_list paths = {0};
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing != NULL && (entry = readdir(listing)) != NULL;) {
        if (text_ends_with(entry->d_name, ending) && jar_path_is_safe(entry->d_name)) {
            text_list_add(&paths, text_format("%s%s", folder, entry->d_name));
        }
    }
    if (listing != NULL) {
        closedir(listing);
    }
    return paths;
}

/* What is not there is no failure. */
static bool grant(native_wish wish, const char *path, file_set *all, failure *why) {
    if (wish.kind == WISH_MODULE) {
        return access(path, R_OK) != 0 || read_file(path, all, why);
    }
    if (wish.kind == WISH_MEMBER) {
        return !file_is_folder(path) || read_folder(path, all, why);
    }
    text_list found = list_files_of_kind(path, wish.kind == WISH_PACKAGE ? ".py" : ".jar");
    bool done = wish.kind == WISH_LIBRARIES || found.count == 0 || read_folder(path, all, why);
    for (size_t i = 0; done && wish.kind == WISH_LIBRARIES && i < found.count; i++) {
        done = strstr(text_file_name(found.items[i]), "tankroyale") != NULL ||
               read_file(found.items[i], all, why);
    }
    text_list_free(&found);
    return done;
}

/* Stops at the first that is there, since that one may make later wishes needless. */
static bool grant_next(const native_assembly *assembly, file_set *all, text_list *borrowed,
                       failure *why) {
    size_t count = all->count;
    bool done = true;
    for (size_t i = 0; done && all->count == count && i < assembly->wishes.count; i++) {
        char *path = text_format("/%s", assembly->wishes.items[i].path);
        done = text_list_has(borrowed, path) || grant(assembly->wishes.items[i], path, all, why);
        if (all->count > count) {
            text_list_add(borrowed, text_copy(path));
            text_list_sort_unique(borrowed);
        }
        free(path);
    }
    return done;
}

bool native_assemble_on_disk(const char *home, const file_set *files, const char *path,
                             native_assembly *out, text_list *borrowed, failure *why) {
    char *real = realpath(home, NULL);
    char *prefix =
        real == NULL || text_equal(real, "/") ? text_copy("") : text_format("%s/", real + 1);
    char *full_path = text_format("%s%s", prefix, path);
    file_set all = {0};
    add_below(prefix, files, &all);
    *out = (native_assembly){0};
    bool done = true;
    for (size_t count = SIZE_MAX; done && count != borrowed->count;) {
        count = borrowed->count;
        native_assembly_free(out);
        file_set_sort_unique(&all);
        done = native_assemble(&all, full_path, out, why) && grant_next(out, &all, borrowed, why);
    }
    for (char *at; !done && prefix[0] != '\0' && (at = strstr(why->message, prefix)) != NULL;) {
        memmove(at, at + strlen(prefix), strlen(at + strlen(prefix)) + 1);
    }
    file_set_free(&all);
    free(full_path);
    free(prefix);
    free(real);
    return done;
}
