#include "cli/play_bots.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "archive/folder.h"
#include "archive/robots_folder.h"
#include "archive/samples.h"
#include "base/files.h"
#include "base/text.h"

/* `robot` may be NULL. */
static bot_package *load_path(const bot_sources *sources, const char *path, const char *robot,
                              failure *why) {
    package_options options = {
        .robot = robot, .java_release = sources->java_release, .file_name = path};
    buffer jar = {0};
    bot_package *bot = NULL;
    bool is_folder = file_is_folder(path);
    if (is_folder || file_read(path, PACKAGE_MAX_BYTES, &jar, why)) {
        if (!is_folder || folder_make_jar(path, &jar, why)) {
            bot = package_read(buffer_bytes(&jar), &options, why);
        }
        if (bot == NULL) {
            failure_prefix(why, "%s", path);
        }
    }
    buffer_free(&jar);
    return bot;
}

static bot_package *load_sample(const bot_sources *sources, const char *name, failure *why) {
    package_options options = {.robot = name, .java_release = sources->java_release};
    buffer jar = {0};
    sample_set *samples = samples_open(why);
    bot_package *bot = samples != NULL && samples_make_jar(samples, name, &jar, why)
                           ? package_read(buffer_bytes(&jar), &options, why)
                           : NULL;
    samples_close(samples);
    buffer_free(&jar);
    return bot;
}

static char *look_in_folders(const bot_sources *sources, bot_reference wanted,
                             char *(*look)(const char *folder, bot_reference wanted)) {
    char *path = NULL;
    for (int i = 0; path == NULL && i < sources->folder_count; i++) {
        path = look(sources->folders[i], wanted);
    }
    return path;
}

/* `why` already tells of the samples. */
static void explain_absence(const bot_sources *sources, bot_reference wanted, failure *why) {
    if (sources->folder_count == 0) {
        failure_set(why, FAILURE_NOT_FOUND, "there is no file %s, and %s", wanted.name,
                    why->message);
        return;
    }
    failure_set(why, FAILURE_NOT_FOUND,
                "%s%s%s is not a sample, and is not in %s%s%s; name the folder that holds it with "
                "--robots",
                wanted.name, wanted.version[0] == '\0' ? "" : " ", wanted.version,
                sources->folders[0], sources->folder_count > 1 ? " or " : "",
                sources->folder_count > 1 ? sources->folders[1] : "");
}

/* The slow search comes last, so that a sample does not cost opening a whole ladder's jars. */
bot_package *play_find_bot(const bot_sources *sources, bot_reference wanted, failure *why) {
    char *path = look_in_folders(sources, wanted, robots_folder_find);
    if (path == NULL) {
        bot_package *sample = load_sample(sources, wanted.name, why);
        if (sample != NULL || why->kind != FAILURE_NOT_FOUND) {
            return sample;
        }
        path = look_in_folders(sources, wanted, robots_folder_search);
    }
    if (path == NULL) {
        explain_absence(sources, wanted, why);
        return NULL;
    }
    bot_package *bot = load_path(sources, path, wanted.name, why);
    free(path);
    return bot;
}

static bool names_a_file(const char *argument) {
    return strchr(argument, '/') != NULL || text_has_extension(argument, ".jar") ||
           access(argument, F_OK) == 0;
}

bot_package *play_load_bot(const bot_sources *sources, const char *argument, failure *why) {
    char *text = text_copy(argument);
    char *colon = access(argument, F_OK) == 0 ? NULL : strrchr(text, ':');
    const char *robot = NULL;
    if (colon != NULL && !names_a_file(colon + 1)) {
        *colon = '\0';
        robot = colon + 1;
    }
    bot_package *bot = robot != NULL || names_a_file(text)
                           ? load_path(sources, text, robot, why)
                           : play_find_bot(sources, bot_reference_parse(text), why);
    free(text);
    return bot;
}
