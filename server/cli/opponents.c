#include "cli/opponents.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "cli/bot_files.h"

static text_list *add_line(opponent_list *found, const char *group) {
    LIST_ADD(&found->lines, (opponent_line){.group = text_copy(group)});
    return &found->lines.items[found->lines.count - 1].members;
}

static bool agree(const challenge *a, const challenge *b) {
    return a->style == b->style && a->rounds == b->rounds && a->width == b->width &&
           a->height == b->height;
}

static bool add_challenge(const char *path, opponent_list *found, failure *why) {
    challenge file;
    bool good =
        challenge_read_file(path, &file, why) &&
        (found->file.title == NULL || agree(&found->file, &file) ||
         FAIL(why, FAILURE_INVALID,
              "%s has another style, length or battlefield than the challenge before it", path));
    for (size_t i = 0; good && i < file.battles.count; i++) {
        text_list *members = add_line(found, file.battles.items[i].group);
        for (char *rest = file.battles.items[i].opponents, *item = NULL;
             (item = properties_next_item(&rest)) != NULL;) {
            text_list_add(members, text_copy(item));
        }
    }
    char *folder = text_folder(path);
    text_list_add(&found->challenge_folders, text_format("%s.", folder));
    free(folder);
    if (found->file.title == NULL) {
        found->file = file;
    } else {
        challenge_free(&file);
    }
    return good;
}

static text_list list_entries(const char *folder) {
    text_list paths = {0};
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing != NULL && (entry = readdir(listing)) != NULL;) {
        if (entry->d_name[0] != '.') {
            text_list_add(&paths,
                          text_format("%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/",
                                      entry->d_name));
        }
    }
    if (listing != NULL) {
        closedir(listing);
    }
    text_list_sort_unique(&paths);
    return paths;
}

static bool is_packed(const char *path) {
    return text_has_extension(path, ".jar") || text_has_extension(path, ".zip");
}

/* Another failure is left to be told when it is read as an opponent. */
static failure_code trouble_with(const char *path) {
    submission bot;
    failure why;
    bool is_read = bot_read_quietly(path, &bot, &why);
    submission_free(&bot);
    return is_read ? CODE_NONE : why.code;
}

/* It stands for its jars and zips; or else for its one bot; or else for each entry that has one. */
static bool add_folder(const char *folder, opponent_list *found) {
    text_list paths = list_entries(folder);
    size_t before = found->lines.count;
    for (size_t i = 0; i < paths.count; i++) {
        if (is_packed(paths.items[i]) && trouble_with(paths.items[i]) != CODE_NO_BOT) {
            text_list_add(add_line(found, ""), text_copy(paths.items[i]));
        }
    }
    bool has_several = found->lines.count == before && trouble_with(folder) == CODE_SEVERAL_BOTS;
    for (size_t i = 0; has_several && i < paths.count; i++) {
        const char *path = paths.items[i];
        if ((file_is_folder(path) || text_has_extension(path, ".java")) &&
            trouble_with(path) != CODE_NO_BOT) {
            text_list_add(add_line(found, ""), text_copy(path));
        }
    }
    text_list_free(&paths);
    return found->lines.count > before;
}

/* A file's name may hold the separator, so the whole text is tried as a file first. */
static char *take_part(char **rest, const char *separator) {
    *rest += strspn(*rest, " ");
    return strsep(rest, access(*rest, F_OK) == 0 ? "" : separator);
}

static bool add_value(const char *value, opponent_list *found, failure *why) {
    char *copy = text_copy(value);
    bool good = true;
    for (char *rest = copy; good && rest != NULL;) {
        char *part = take_part(&rest, ",");
        if (challenge_is_meant(part)) {
            good = add_challenge(part, found, why);
        } else if (part[0] != '\0' && !(file_is_folder(part) && add_folder(part, found))) {
            for (text_list *members = add_line(found, ""); part != NULL;) {
                text_list_add(members, text_copy(take_part(&part, "+")));
            }
        }
    }
    free(copy);
    return good;
}

bool opponents_read(const text_list *values, opponent_list *found, failure *why) {
    *found = (opponent_list){0};
    bool good = true;
    for (size_t i = 0; good && i < values->count; i++) {
        good = add_value(values->items[i], found, why);
    }
    for (size_t i = 0; good && i < found->lines.count; i++) {
        size_t count = found->lines.items[i].members.count;
        good = (count > 0 && count < MAX_SEATS) ||
               FAIL(why, FAILURE_INVALID, "a match has 1 to %d opponents, but match %zu has %zu",
                    MAX_SEATS - 1, i + 1, count);
    }
    return good && (values->count == 0 || found->lines.count > 0 ||
                    FAIL(why, FAILURE_INVALID, "--against names no opponent"));
}

void opponents_free(opponent_list *found) {
    for (size_t i = 0; i < found->lines.count; i++) {
        text_list_free(&found->lines.items[i].members);
        free(found->lines.items[i].group);
    }
    free(found->lines.items);
    challenge_free(&found->file);
    text_list_free(&found->challenge_folders);
}
