#include "cli/play_bots.h"

#include <string.h>
#include <unistd.h>

#include "archive/samples.h"
#include "base/files.h"
#include "base/text.h"

static bool read_sample(const char *name, buffer *jar, failure *why) {
    sample_set *samples = samples_open(why);
    bool found = samples != NULL && samples_make_jar(samples, name, jar, why);
    samples_close(samples);
    return found || FAIL(why, FAILURE_NOT_FOUND, "there is no file %s, and %s", name, why->message);
}

static bool names_a_file(const char *argument) {
    return strchr(argument, '/') != NULL || text_ends_with(argument, ".jar") ||
           access(argument, F_OK) == 0;
}

bot_package *play_load_bot(const char *argument, int java_release, failure *why) {
    buffer jar = {0};
    bot_package *bot = NULL;
    if (names_a_file(argument) ? file_read(argument, PACKAGE_MAX_BYTES, &jar, why)
                               : read_sample(argument, &jar, why)) {
        package_options options = {.java_release = java_release};
        bot = package_read(buffer_bytes(&jar), &options, why);
        if (bot == NULL) {
            failure_prefix(why, "%s", argument);
        }
    }
    buffer_free(&jar);
    return bot;
}
