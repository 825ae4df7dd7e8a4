#include "archive/languages.h"

#include <stdlib.h>
#include <string.h>

#include "archive/java_source.h"
#include "archive/python_source.h"
#include "base/encoding.h"
#include "base/text.h"

#define ON_THE_JVM(library)                                                                        \
    "Tankard builds only Java. Build the robot yourself, and upload its jar, with " library        \
    " inside it"
#define ON_DOT_NET                                                                                 \
    "classic .NET robots cannot run here. Port it to Java and upload that, or port it to Tank "    \
    "Royale and connect it as a remote bot"

static const struct {
    const char *extension, *name, *advice;
    const char *keyword; /* that Java lacks, for a file without a name */
} LANGUAGES[] = {
    {".kt", "Kotlin", ON_THE_JVM("kotlin-stdlib"), "fun"},
    {".scala", "Scala", ON_THE_JVM("scala-library"), "def"},
    {".groovy", "Groovy", ON_THE_JVM("Groovy's runtime"), NULL},
    {".clj", "Clojure", ON_THE_JVM("Clojure's runtime"), NULL},
    {".cs", "C#", ON_DOT_NET, "using"},
    {".vb", "Visual Basic", ON_DOT_NET, NULL},
    {".fs", "F#", ON_DOT_NET, NULL},
    {".dll", ".NET", ON_DOT_NET, NULL},
};

/* In which Tank Royale bots are written, but not hosted here. */
static const struct {
    const char *extension, *name;
} NATIVE_LANGUAGES[] = {
    {".cs", "C#"},         {".ts", "TypeScript"}, {".kt", "Kotlin"},       {".scala", "Scala"},
    {".groovy", "Groovy"}, {".fs", "F#"},         {".vb", "Visual Basic"}, {".js", "JavaScript"},
    {".rs", "Rust"},       {".go", "Go"},         {".nim", "Nim"},
};

static bool has_known_extension(const char *name) {
    bool known = text_has_extension(name, ".java") || text_has_extension(name, ".team") ||
                 text_has_extension(name, ".py") || text_has_extension(name, ".ts");
    for (size_t i = 0; i < COUNT_OF(LANGUAGES); i++) {
        known = known || text_has_extension(name, LANGUAGES[i].extension);
    }
    return known;
}

static char *name_by_content(const char *text) {
    char *python_class =
        strstr(text, PYTHON_BOT_API) == NULL ? NULL : python_find_bot_class(bytes_of_text(text));
    if (python_class != NULL) {
        char *name = text_format("%s.py", jar_path_is_safe(python_class) ? python_class : "Bot");
        free(python_class);
        return name;
    }
    java_source source = java_source_read(text);
    bool is_code =
        text[strspn(text, " \t\r\n")] != '<' &&
        (java_source_has_word(&source, "class") || java_source_has_word(&source, "extends"));
    bool is_java = source.types.count > 0 && source.types.items[0].is_public &&
                   source.types.items[0].parents.count > 0;
    const char *extension = ".java";
    for (size_t i = 0; !is_java && i < COUNT_OF(LANGUAGES); i++) {
        if (LANGUAGES[i].keyword != NULL && java_source_has_word(&source, LANGUAGES[i].keyword)) {
            extension = LANGUAGES[i].extension;
        }
    }
    bool is_named = is_java && jar_path_is_safe(source.types.items[0].name);
    char *name =
        is_code ? text_format("%s%s", is_named ? source.types.items[0].name : "Robot", extension)
                : NULL;
    java_source_free(&source);
    return name == NULL && strstr(text, "team.members") != NULL ? text_copy("Team.team") : name;
}

char *languages_name_loose_file(bytes content, const char *given_name) {
    enum { MOST_TO_LOOK_AT = 256 * 1024 };
    if (content.size == 0 || bytes_start_with(content, "PK")) {
        return NULL;
    }
    if (bytes_start_with(content, "\xCA\xFE\xBA\xBE")) {
        return text_copy("Robot.class");
    }
    if (given_name != NULL && has_known_extension(given_name)) {
        return text_copy(jar_path_is_safe(given_name) ? given_name : text_file_name(given_name));
    }
    buffer text = {0};
    encoding_to_utf8(
        (bytes){content.data, content.size < MOST_TO_LOOK_AT ? content.size : MOST_TO_LOOK_AT},
        &text);
    char *name = name_by_content(buffer_text(&text));
    buffer_free(&text);
    return name;
}

bool languages_refuse_native(const file_set *files, const char *folder, failure *why) {
    size_t best = COUNT_OF(NATIVE_LANGUAGES);
    for (size_t i = file_set_seek(files, folder);
         i < files->count && text_starts_with(files->items[i].path, folder); i++) {
        for (size_t j = 0; j < best; j++) {
            best =
                text_has_extension(files->items[i].path, NATIVE_LANGUAGES[j].extension) ? j : best;
        }
    }
    if (best < COUNT_OF(NATIVE_LANGUAGES)) {
        failure_set(why, FAILURE_INVALID,
                    "this bot is written in %s, and Tankard hosts only Python and Java. If you run "
                    "it yourself, it can play as a remote bot: `tankard play remote sample.Walls` "
                    "prints the SERVER_URL and SERVER_SECRET to start it with, and a server gives "
                    "a secret for POST /bots with {\"kind\": \"remote\", \"name\": ..., "
                    "\"version\": ...}",
                    NATIVE_LANGUAGES[best].name);
    }
    return best < COUNT_OF(NATIVE_LANGUAGES);
}

static bool mentions_tank_royale(const file_set *files) {
    static const char *const APIS[] = {"Robocode.TankRoyale", "dev.robocode.tankroyale",
                                       "tank-royale-bot-api", PYTHON_BOT_API};
    bool found = false;
    for (size_t i = 0; i < files->count; i++) {
        for (size_t j = 0; j < COUNT_OF(APIS); j++) {
            found = found || bytes_contain(files->items[i].content, APIS[j]);
        }
    }
    return found;
}

bool languages_refuse(const file_set *files, failure *why) {
    if (mentions_tank_royale(files)) {
        if (!languages_refuse_native(files, "", why)) {
            failure_set_code(why, CODE_NO_BOT,
                             "there is Tank Royale code here, but no file starts a bot; a bot's "
                             "program ends by calling its start()");
        }
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(LANGUAGES); i++) {
        if (file_set_has_extension(files, LANGUAGES[i].extension)) {
            failure_set(why, FAILURE_INVALID, "this is %s, and %s", LANGUAGES[i].name,
                        LANGUAGES[i].advice);
            return true;
        }
    }
    return false;
}
