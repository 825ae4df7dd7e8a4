#include "hosts/native_command.h"

#include <stdlib.h>
#include <string.h>

#include "archive/class_path.h"
#include "archive/native_description.h"
#include "archive/python_source.h"
#include "base/text.h"
#include "hosts/runtimes.h"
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

/* The program's folder, and each above it, so that a package beside the bot can be imported. */
static char *module_path_of(const char *api, const hosted_start *start) {
    buffer path = {0};
    buffer_printf(&path, "%s", api);
    for (int length = (int)strlen(start->program); length >= 0; length--) {
        if (length == 0 || start->program[length - 1] == '/') {
            buffer_printf(&path, ":/data/%.*s", length, start->program);
        }
    }
    return buffer_text(&path);
}

/* A file with relative imports works only as a module of its package. */
static char *module_to_run(const package_member *bot) {
    for (const package_file *file = bot->files; file < bot->files + bot->file_count; file++) {
        if (text_equal(file->path, bot->start.program) &&
            python_has_relative_import(file->content)) {
            char *stem = text_stem(file->path);
            char *module = class_name_dotted(stem);
            free(stem);
            return module;
        }
    }
    return NULL;
}

static void run_python(native_command *command, const char *api, const package_member *bot) {
    APPEND(command->shown_paths, PYTHON);
    APPEND(command->environment, "PYTHONPATH", keep(command, module_path_of(api, &bot->start)));
    /* Or numpy and its like would start a thread for each core, which the bot would pay for. */
    APPEND(command->environment, "OPENBLAS_NUM_THREADS", "1", "OMP_NUM_THREADS", "1",
           "MKL_NUM_THREADS", "1");
    APPEND(command->words, PYTHON, "-B", "-u", "-s");
    const char *module = keep(command, module_to_run(bot));
    if (module != NULL) {
        APPEND(command->words, "-m", module);
    } else {
        APPEND(command->words, keep(command, text_format("/data/%s", bot->start.program)));
    }
}

/* The program is source only in what was stored before we built such bots. Java then compiles it.
 */
static void run_java(native_command *command, const native_tools *tools, const char *api,
                     const hosted_start *start) {
    const char *home = tools->java_home;
    const char *program = keep(command, text_format("/data/%s", start->program));
    /* Without /proc, Java cannot tell where its own libraries are. */
    APPEND(command->environment, "LD_LIBRARY_PATH", keep(command, text_format("%s/lib", home)));
    APPEND(command->words, keep(command, text_format("%s/bin/java", home)),
           keep(command, text_format("-Xmx%sm", tools->heap_mb)), "-XX:+UseSerialGC",
           "-XX:ActiveProcessorCount=2", "-XX:-UseContainerSupport", "-XX:-UsePerfData",
           "-XX:ReservedCodeCacheSize=64m", "-XX:CompressedClassSpaceSize=32m",
           "-XX:+ExitOnOutOfMemoryError", "-Djava.awt.headless=true", "-Djava.io.tmpdir=/data",
           "-Djava.net.preferIPv4Stack=true", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8",
           "-Dstderr.encoding=UTF-8", "-cp",
           keep(command,
                text_format("%s/*:%s:.:*:lib/*:libs/*:../lib/*:../../lib/*:src/main/resources", api,
                            text_ends_with(program, ".jar") ? program : ".")),
           text_ends_with(program, ".java") ? program : start->main_class);
}

/* As the official booter sets them. The Bot APIs fall back on these if they find no NAME.json. */
static void set_booter_variables(native_command *command, const hosted_start *start,
                                 native_team team) {
    static const char *const VARIABLES[][2] = {
        {"BOT_NAME", "name"},
        {"BOT_VERSION", "version"},
        {"BOT_AUTHORS", "authors"},
        {"BOT_DESCRIPTION", "description"},
        {"BOT_HOMEPAGE", "homepage"},
        {"BOT_COUNTRY_CODES", "countryCodes"},
        {"BOT_GAME_TYPES", "gameTypes"},
        {"BOT_PLATFORM", "platform"},
        {"BOT_PROG_LANG", "programmingLang"},
    };
    APPEND(command->environment, "SERVER_URL", LAUNCH_URL, "BOT_BOOTED", "true");
    for (size_t i = 0; i < COUNT_OF(VARIABLES); i++) {
        const char *value =
            keep(command, native_description_text(start->description, VARIABLES[i][1]));
        if (value[0] != '\0') {
            APPEND(command->environment, VARIABLES[i][0], value);
        }
    }
    if (team.name != NULL) {
        APPEND(command->environment, "TEAM_ID", keep(command, text_format("%d", team.id)),
               "TEAM_NAME", team.name, "TEAM_VERSION", team.version);
    }
}

bool native_command_make(native_command *command, const native_tools *tools,
                         const package_member *bot, native_team team, failure *why) {
    *command = (native_command){0};
    const char *api = keep(command, runtime_find(tools->runtimes, bot->start.runtime, why));
    if (api == NULL) {
        failure_prefix(why, "cannot host %s", bot->class_name);
        return false;
    }
    APPEND(command->shown_paths, api);
    APPEND(command->environment, "HOME", "/data");
    set_booter_variables(command, &bot->start, team);
    APPEND(command->words, "--native", tools->heap_mb,
           keep(command, text_format("/data/%s", bot->start.folder)));
    if (bot->start.runtime == RUNTIME_PYTHON) {
        run_python(command, api, bot);
    } else {
        run_java(command, tools, api, &bot->start);
    }
    return true;
}

void native_command_free(native_command *command) {
    for (size_t i = 0; i < command->owned.count; i++) {
        free(command->owned.items[i]);
    }
    free(command->owned.items);
}
