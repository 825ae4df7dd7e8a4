#include "archive/native_program.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "archive/languages.h"
#include "archive/python_source.h"
#include "base/text.h"

bool native_path_is_by_product(const char *path) {
    static const char *const FOLDERS[] = {"build/",  "target/",   "dist/",  "obj/",
                                          "gradle/", "src/test/", "tests/", "out/production/"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++) {
        found = found || text_starts_with(path, FOLDERS[i]);
    }
    return found;
}

static bool starts_a_program(const package_file *file) {
    return text_ends_with(file->path, ".py") ? bytes_contain(file->content, ".start(")
                                             : text_has_extension(file->path, ".java") &&
                                                   bytes_contain(file->content, "void main");
}

native_starters native_starters_find(const file_set *files) {
    native_starters starters = {0};
    for (const package_file *file = files->items; file != LIST_END(files); file++) {
        if (starts_a_program(file)) {
            bool uses_api = bytes_contain(file->content, PYTHON_BOT_API) ||
                            bytes_contain(file->content, "dev.robocode.tankroyale.botapi");
            LIST_ADD(&starters, (native_starter){file, uses_api});
        }
    }
    return starters;
}

static const package_file *find_beside(const program_search *search, const char *stem,
                                       const char *ending) {
    char *path = text_format("%s%s", search->folder, stem);
    const package_file *file = file_set_find(search->files, path, ending);
    free(path);
    return file;
}

/* Java would take a name that starts with "-" or "@" for options. */
static const package_file *find_by_convention(const program_search *search) {
    static const char *const ENDINGS[] = {".py", ".jar", ".class", ".java"};
    const package_file *file = NULL;
    bool is_plain = strspn(search->base, "-@") == 0 && strchr(search->base, '/') == NULL;
    for (size_t i = 0; is_plain && file == NULL && i < COUNT_OF(ENDINGS); i++) {
        file = find_beside(search, search->base, ENDINGS[i]);
    }
    return file;
}

/* The shallowest below the bot's folder whose path ends so. */
static const package_file *find_below(const program_search *search, const char *tail) {
    const file_set *files = search->files;
    const package_file *best = NULL;
    for (size_t i = file_set_seek(files, search->folder);
         i < files->count && text_starts_with(files->items[i].path, search->folder); i++) {
        const package_file *file = &files->items[i];
        if (text_ends_with_path(file->path, tail) &&
            (best == NULL || strlen(file->path) < strlen(best->path))) {
            best = file;
        }
    }
    return best;
}

/* The file name that a script's word stands for, if that may be a program. A new string, or NULL.
 */
static char *program_named_by(const char *word, const char *previous) {
    const char *name = text_file_name(word);
    if (text_equal(previous, "-m") && strchr(word, '.') != NULL) {
        return text_format("%s.py", strrchr(word, '.') + 1);
    }
    bool is_program = text_ends_with(name, ".py") || text_ends_with(name, ".java") ||
                      (text_ends_with(name, ".jar") && text_equal(previous, "-jar"));
    return is_program ? text_copy(name) : NULL;
}

/* A script ends by starting the bot, so the last program that it names counts. */
static const package_file *find_by_script(const program_search *search) {
    enum { MAX_SCRIPT_BYTES = 16 * 1024 };
    const package_file *script = find_beside(search, search->stem, ".sh");
    script = script != NULL ? script : find_beside(search, search->stem, ".cmd");
    if (script == NULL || script->content.size == 0 || script->content.size > MAX_SCRIPT_BYTES) {
        return NULL;
    }
    char *text = text_format("%.*s", (int)script->content.size, script->content.data);
    char *last = NULL;
    const char *previous = "";
    for (char *rest = text; rest != NULL;) {
        const char *word = strsep(&rest, " \t\r\n\"';\\");
        char *name = program_named_by(word, previous);
        if (name != NULL) {
            free(last);
            last = name;
        }
        previous = word[0] == '\0' ? previous : word;
    }
    const package_file *file = last == NULL ? NULL : find_below(search, last);
    free(last);
    free(text);
    return file;
}

/* As "night_owl.py" is to "NightOwl". */
static bool is_named_like(const char *file_name, const char *stem) {
    for (;; file_name++, stem++) {
        file_name += strspn(file_name, "-_ ");
        stem += strspn(stem, "-_ ");
        if (*stem == '\0' || tolower((unsigned char)*file_name) != tolower((unsigned char)*stem)) {
            return *stem == '\0' && *file_name == '.';
        }
    }
}

static int merit_of(const program_search *search, native_starter starter) {
    const char *path = starter.file->path;
    if (!text_starts_with(path, search->folder) ||
        native_path_is_by_product(path + strlen(search->folder))) {
        return 0;
    }
    const char *name = text_file_name(path);
    bool is_main = is_named_like(name, "main") || is_named_like(name, "app");
    bool is_at_top = name == path + strlen(search->folder);
    int merit = 8 * is_named_like(name, search->base) + 4 * starter.uses_api + 2 * is_main;
    return merit == 0 ? 0 : merit + is_at_top;
}

static const package_file *find_among_starters(const program_search *search,
                                               const package_file **rival) {
    const package_file *best = NULL;
    int best_merit = 0;
    for (size_t i = 0; i < search->starters->count; i++) {
        native_starter starter = search->starters->items[i];
        int merit = merit_of(search, starter);
        if (merit > best_merit) {
            best = starter.file;
            best_merit = merit;
            *rival = NULL;
        } else if (merit > 0 && merit == best_merit) {
            *rival = starter.file;
        }
    }
    return best;
}

static bool is_source(const package_file *file) {
    return text_ends_with(file->path, ".py") || text_ends_with(file->path, ".java");
}

const package_file *native_program_find(const program_search *search, failure *why) {
    const package_file *built = find_beside(search, search->stem, NATIVE_BUILT_JAR);
    const package_file *usual = built != NULL ? built : find_by_convention(search);
    if (usual != NULL && (!is_source(usual) || starts_a_program(usual))) {
        return usual;
    }
    const package_file *found = find_by_script(search);
    found = found != NULL ? found : usual;
    const package_file *rival = NULL;
    found = found != NULL ? found : find_among_starters(search, &rival);
    if (rival != NULL) {
        failure_set(why, FAILURE_INVALID,
                    "either %s or %s could start it; give one's name as \"base\" in its JSON file",
                    found->path, rival->path);
        return NULL;
    }
    if (found == NULL && !languages_refuse_native(search->files, search->folder, why)) {
        failure_set(
            why, FAILURE_INVALID,
            "there is no %.200s.py, .java, .class or .jar beside it, and no other Python or "
            "Java file there starts a bot",
            search->base);
    }
    return found;
}
