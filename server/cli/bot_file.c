#include "cli/bot_file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "archive/folder.h"
#include "base/files.h"
#include "base/text.h"

static bool names_a_file(const char *argument) {
    return strchr(argument, '/') != NULL || text_has_extension(argument, ".jar") ||
           text_has_extension(argument, ".zip") || access(argument, F_OK) == 0;
}

/* The colon before a robot's name, or NULL. */
static const char *find_colon(const char *argument) {
    const char *colon = access(argument, F_OK) == 0 ? NULL : strrchr(argument, ':');
    return colon == NULL || names_a_file(colon + 1) ? NULL : colon;
}

bool bot_file_is_meant(const char *argument) {
    return find_colon(argument) != NULL || names_a_file(argument);
}

bot_package *bot_file_read(const char *path, const char *robot, int java_release, buffer *jar,
                           failure *why) {
    package_options options = {.robot = robot, .java_release = java_release, .file_name = path};
    bool is_folder = file_is_folder(path);
    if (!is_folder && !file_read(path, PACKAGE_MAX_BYTES, jar, why)) {
        return NULL;
    }
    bot_package *bot = !is_folder || folder_make_jar(path, jar, why)
                           ? package_read(buffer_bytes(jar), &options, why)
                           : NULL;
    if (bot == NULL) {
        failure_prefix(why, "%s", path);
    }
    return bot;
}

bot_package *bot_file_read_argument(const char *argument, int java_release, buffer *jar,
                                    failure *why) {
    const char *colon = find_colon(argument);
    char *path = text_format(
        "%.*s", colon == NULL ? (int)strlen(argument) : (int)(colon - argument), argument);
    bot_package *bot =
        bot_file_read(path, colon == NULL ? NULL : colon + 1, java_release, jar, why);
    free(path);
    return bot;
}
