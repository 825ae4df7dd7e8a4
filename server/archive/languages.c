#include "archive/languages.h"

#include <stdlib.h>
#include <string.h>

#include "archive/java_source.h"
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

static bool has_known_extension(const char *name) {
    bool known = text_has_extension(name, ".java") || text_has_extension(name, ".team");
    for (size_t i = 0; i < COUNT_OF(LANGUAGES); i++) {
        known = known || text_has_extension(name, LANGUAGES[i].extension);
    }
    return known;
}

static char *name_by_content(const char *text) {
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
    java_source_free(&source);
    if (is_code) {
        return text_format("Robot%s", extension);
    }
    return strstr(text, "team.members") != NULL ? text_copy("Team.team") : NULL;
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

bool languages_refuse(const file_set *files, failure *why) {
    for (size_t i = 0; i < COUNT_OF(LANGUAGES); i++) {
        if (file_set_has_extension(files, LANGUAGES[i].extension)) {
            failure_set(why, FAILURE_INVALID, "this is %s, and %s", LANGUAGES[i].name,
                        LANGUAGES[i].advice);
            return true;
        }
    }
    return false;
}
