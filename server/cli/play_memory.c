#include "cli/play_memory.h"

#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"

/* As Robocode names jars. A version is free text, and may hold a slash. */
static char *folder_of(const char *folder, const bot_package *bot) {
    char *path = text_format("%s/%s%s%s", folder, bot->name, bot->version[0] == '\0' ? "" : "_",
                             bot->version);
    for (char *c = path + strlen(folder) + 1; *c != '\0'; c++) {
        *c = (char)(*c == '/' ? '_' : *c);
    }
    return path;
}

/* Files that are in no data directory, such as those that file managers leave, are passed over. */
static bool read_folder(char *folder, file_set *data, failure *why) {
    FTS *tree =
        fts_open((char *[]){folder, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
    bool good = tree != NULL || FAIL_ERRNO(why, "cannot read %s", folder);
    for (FTSENT *entry = NULL; good && (entry = fts_read(tree)) != NULL;) {
        if (entry->fts_info == FTS_F && jar_path_is_data(entry->fts_path + strlen(folder))) {
            buffer content = {0};
            good = file_read(entry->fts_path, SAVED_DATA_MAX_BYTES, &content, why);
            file_set_add(data, entry->fts_path + strlen(folder) + 1, buffer_bytes(&content));
            buffer_free(&content);
        }
    }
    if (tree != NULL) {
        fts_close(tree);
    }
    file_set_sort(data);
    return good;
}

bool play_memory_load(const char *folder, match_plan *plan, failure *why) {
    bool good = folder == NULL || access(folder, F_OK) != 0 || file_is_folder(folder) ||
                FAIL(why, FAILURE_INVALID, "--memory takes a folder, and %s is a file", folder);
    for (int i = 0; good && folder != NULL && i < plan->entrant_count; i++) {
        char *own = folder_of(folder, plan->entrants[i]);
        good = read_folder(own, &plan->saved_data[i], why) &&
               saved_data_check(&plan->saved_data[i], plan->entrants[i], why);
        if (!good) {
            failure_prefix(why, "cannot use the saved data in %s", own);
        }
        free(own);
    }
    return good;
}

void play_memory_free(match_plan *plan) {
    for (int i = 0; i < plan->entrant_count; i++) {
        file_set_free(&plan->saved_data[i]);
    }
}

/* Merely asking for a data file makes an empty one, which is no loss. */
static void tell_of_loss(const bot_package *bot, const file_set *data) {
    size_t size = 0;
    for (size_t i = 0; i < data->count; i++) {
        size += data->items[i].content.size;
    }
    if (size > 0) {
        char *name = text_copy(bot->name);
        text_blank_controls(name);
        fprintf(stderr,
                "%s saved %zu bytes of data, which are discarded; --memory DIR keeps them.\n", name,
                size);
        free(name);
    }
}

static bool write_changes(const char *folder, const file_set *before, const file_set *after,
                          failure *why) {
    for (size_t i = 0; i < before->count; i++) {
        char *path = text_format("%s/%s", folder, before->items[i].path);
        if (file_set_find(after, before->items[i].path, "") == NULL) {
            unlink(path);
        }
        free(path);
    }
    file_set changed = saved_data_merge(&(file_set){0}, before, after);
    bool good = true;
    for (size_t i = 0; good && i < changed.count; i++) {
        char *path = text_format("%s/%s", folder, changed.items[i].path);
        good = file_replace(path, changed.items[i].content, why);
        free(path);
    }
    file_set_free(&changed);
    return good;
}

bool play_memory_save(const char *folder, const match_plan *plan, int entrant, const file_set *data,
                      failure *why) {
    if (folder == NULL) {
        tell_of_loss(plan->entrants[entrant], data);
        return true;
    }
    char *own = folder_of(folder, plan->entrants[entrant]);
    bool good = write_changes(own, &plan->saved_data[entrant], data, why);
    free(own);
    return good;
}
