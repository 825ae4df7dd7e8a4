#include "hosts/native_command.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "peerhost/launch.h"

#define PYTHON "/usr/bin/python3"

#define APPEND(list, ...) append(list, (const char *const[]){__VA_ARGS__, NULL})

static void append(const char **list, const char *const *words) {
    while (*list != NULL) {
        list++;
    }
    while (*words != NULL) {
        *list++ = *words++;
    }
}

static const char *keep(native_command *command, char *text) {
    LIST_ADD(&command->owned, text);
    return text;
}

static void run_python(native_command *command, const char *api, const char *file) {
    APPEND(command->shown_paths, PYTHON);
    APPEND(command->environment, "PYTHONPATH", api);
    APPEND(command->words, PYTHON, "-B", "-u", "-s", keep(command, text_format("./%s", file)));
}

/* `file` is source code, which Java compiles as it starts, or a class, or a jar named after one. */
static void run_java(native_command *command, const native_tools *tools, const char *api,
                     const char *file) {
    const char *home = tools->java_home;
    const char *main_class = keep(command, text_format("%.*s", (int)strcspn(file, "."), file));
    /* Without /proc, Java cannot tell where its own libraries are. */
    APPEND(command->environment, "LD_LIBRARY_PATH", keep(command, text_format("%s/lib", home)));
    APPEND(command->words, keep(command, text_format("%s/bin/java", home)),
           keep(command, text_format("-Xmx%sm", tools->heap_mb)), "-XX:+UseSerialGC",
           "-XX:ActiveProcessorCount=2", "-XX:-UseContainerSupport", "-XX:-UsePerfData",
           "-XX:ReservedCodeCacheSize=64m", "-XX:CompressedClassSpaceSize=32m",
           "-XX:+ExitOnOutOfMemoryError", "-Djava.awt.headless=true", "-Djava.io.tmpdir=/data",
           "-Djava.net.preferIPv4Stack=true", "-cp",
           keep(command, text_format("%s/*:.:*:lib/*:../lib/*", api)),
           text_ends_with(file, ".java") ? file : main_class);
}

bool native_command_make(native_command *command, const native_tools *tools,
                         const package_member *bot, failure *why) {
    *command = (native_command){0};
    bool is_python = text_ends_with(bot->program, ".py");
    const char *wanted =
        keep(command, text_format("%s/%s", tools->runtimes, is_python ? "python" : "java"));
    const char *api = keep(command, realpath(wanted, NULL));
    if (api == NULL) {
        return FAIL(why, FAILURE_SYSTEM,
                    "%s needs Tank Royale's Bot API, and there is no %s; `make bot-runtimes` "
                    "installs it",
                    bot->class_name, wanted);
    }
    const char *file = text_file_name(bot->program);
    APPEND(command->shown_paths, api);
    APPEND(command->environment, "SERVER_URL", LAUNCH_URL, "BOT_BOOTED", "true", "HOME", "/data");
    APPEND(command->words, "--native", tools->heap_mb,
           keep(command, text_format("/data/%.*s", (int)(file - bot->program), bot->program)));
    if (is_python) {
        run_python(command, api, file);
    } else {
        run_java(command, tools, api, file);
    }
    return true;
}

void native_command_free(native_command *command) {
    for (size_t i = 0; i < command->owned.count; i++) {
        free(command->owned.items[i]);
    }
    free(command->owned.items);
}
