#include "hosts/native_advice.h"

#include <stdlib.h>
#include <string.h>

#include "archive/python_source.h"
#include "base/json.h"
#include "hosts/runtimes.h"

#define ASYNC_ADVICE                                                                               \
    "This bot is written for the Python Bot API before release 0.35, whose methods were async, "   \
    "so "                                                                                          \
    "they are never run. Remove each `async` and `await`, start it with `MyBot().start()`, and "   \
    "write properties such as `self.running` and `self.energy` for `self.is_running()` and "       \
    "`self.get_energy()`."

#define JAVA_COLOR_ADVICE                                                                          \
    "The Java Bot API changed its colours in release 0.31. Import "                                \
    "dev.robocode.tankroyale.botapi.graphics.Color, and no other Color. Write "                    \
    "Color.fromRgb(r, g, b) for new Color(r, g, b), and ColorUtil.fromHex(\"F80\"), from "         \
    "dev.robocode.tankroyale.botapi.util, for Color.fromHex or Color.fromString."

#define PYTHON_COLOR_ADVICE                                                                        \
    "The Python Bot API has moved its Color. Write `from robocode_tank_royale.bot_api import "     \
    "Color`."

char *native_advice_on_source(const package_member *bot) {
    bool is_async = false;
    for (const package_file *file = bot->files; file < bot->files + bot->file_count; file++) {
        is_async |=
            text_equal(file->path, bot->start.program) && python_uses_async_api(file->content);
    }
    return is_async ? text_copy(ASYNC_ADVICE) : NULL;
}

static char *advise_on_module(const char *name, const char *runtimes) {
    int length = (int)strcspn(name, "'\n");
    if (text_starts_with(name, PYTHON_BOT_API)) {
        return strstr(name, "olor'") != NULL
                   ? text_copy(PYTHON_COLOR_ADVICE)
                   : text_format("Today's Python Bot API has no module %.*s.", length, name);
    }
    json_t *all = runtimes_describe(runtimes);
    char *packages = runtime_list_packages(json_field(all, bot_runtime_name(RUNTIME_PYTHON)));
    char *advice = text_format(
        "The module %.*s is not installed here, and is not among the bot's files. Beside Python's "
        "own library and the Bot API, bots may import %s. Whoever runs Tankard can add a package "
        "with `make bot-packages PACKAGES=NAME`.",
        length < 100 ? length : 100, name, packages[0] == '\0' ? "nothing" : packages);
    free(packages);
    json_decref(all);
    return advice;
}

static bool has_any(const char *text, const char *const *parts) {
    while (*parts != NULL && strstr(text, *parts) == NULL) {
        parts++;
    }
    return *parts != NULL;
}

char *native_advice_on_output(const char *text, const char *runtimes) {
    static const char NO_MODULE[] = "No module named '";
    static const char *const ASYNC_SIGNS[] = {"' was never awaited",
                                              "can't be used in 'await' expression", NULL};
    static const char *const COLOR_SIGNS[] = {"java.awt.Color cannot be converted",
                                              "variable Color\n",
                                              "class Color\n",
                                              "botapi/Color",
                                              "Color(java.awt.Color)",
                                              "graphics.Color\n",
                                              "reference to Color is ambiguous",
                                              NULL};
    const char *missing = strstr(text, NO_MODULE);
    if (missing != NULL) {
        return advise_on_module(missing + strlen(NO_MODULE), runtimes);
    }
    if (has_any(text, ASYNC_SIGNS)) {
        return text_copy(ASYNC_ADVICE);
    }
    return has_any(text, COLOR_SIGNS) ? text_copy(JAVA_COLOR_ADVICE) : NULL;
}
