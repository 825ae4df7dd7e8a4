#include "cli/play_bots.h"

#include <stdlib.h>

#include "archive/robots_folder.h"
#include "archive/samples.h"
#include "base/text.h"
#include "cli/bot_file.h"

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
    buffer jar = {0};
    bot_package *bot = bot_file_read(path, wanted.name, sources->java_release, &jar, why);
    buffer_free(&jar);
    free(path);
    return bot;
}

bot_package *play_load_bot(const bot_sources *sources, const char *argument, failure *why) {
    char *text = text_copy(argument);
    buffer jar = {0};
    bot_package *bot = bot_file_is_meant(argument)
                           ? bot_file_read_argument(argument, sources->java_release, &jar, why)
                           : play_find_bot(sources, bot_reference_parse(text), why);
    buffer_free(&jar);
    free(text);
    return bot;
}
