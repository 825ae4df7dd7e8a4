#include "cli/bot_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "archive/native_folder.h"
#include "archive/project_files.h"
#include "archive/robots_folder.h"
#include "archive/samples.h"
#include "base/files.h"
#include "base/json.h"

/* What is sent to a server is only the part that the bot needs. */
enum { MAX_ARCHIVE_BYTES = 256 * 1024 * 1024 };

void bot_sources_free(bot_sources *sources) {
    text_list_free(&sources->folders);
    text_list_free(&sources->helpers);
}

static bool is_loose_file(const char *path) {
    return text_has_extension(path, ".java") || text_has_extension(path, ".team") ||
           text_has_extension(path, ".py");
}

static bool names_a_file(const char *argument) {
    return text_has_extension(argument, ".jar") || text_has_extension(argument, ".zip") ||
           text_ends_with(argument, ".java") || text_ends_with(argument, ".py") ||
           access(argument, F_OK) == 0;
}

/* The colon before a robot's name, or NULL. The name may be a path inside the file, with colons. */
static const char *find_colon(const char *argument) {
    const char *colon = access(argument, F_OK) == 0 ? NULL : strchr(argument, ':');
    for (; colon != NULL; colon = strchr(colon + 1, ':')) {
        char *path = text_format("%.*s", (int)(colon - argument), argument);
        bool is_file = names_a_file(path);
        free(path);
        if (is_file) {
            break;
        }
    }
    return colon;
}

/* "OWNER/NAME" is a bot on a server, unless OWNER is a folder here. */
bool bot_file_is_meant(const char *argument) {
    char *folder = text_folder(argument);
    bool is_path = file_is_folder(folder) || strchr(folder, '/') != strrchr(folder, '/') ||
                   text_ends_with(argument, "/");
    free(folder);
    return is_path || find_colon(argument) != NULL || names_a_file(argument);
}

static void print_safely(const char *text) {
    char *copy = text_copy(text);
    for (char *rest = copy; rest != NULL;) {
        char *line = strsep(&rest, "\n");
        text_blank_controls(line);
        fprintf(stderr, "%s\n", line);
    }
    free(copy);
}

void bot_print_build_errors(const json_t *errors) {
    fflush(stdout);
    for (size_t i = 0; i < json_array_size(errors); i++) {
        const json_t *error = json_array_get(errors, i);
        const char *message = json_text_at(error, "message");
        const char *source = json_text_at(error, "source");
        int first_line = (int)strcspn(message, "\n");
        int64_t column = json_integer_at(error, "column");
        bool has_caret = column > 0 && (size_t)column <= strlen(source) + 1;
        char *text = text_format(
            "%s:%lld:%lld: error: %.*s\n%s\n%*s%s", json_text_at(error, "file"),
            (long long)json_integer_at(error, "line"), (long long)column, first_line, message,
            source, has_caret ? (int)column : 0, has_caret ? "^" : "", message + first_line);
        print_safely(text);
        free(text);
    }
}

typedef struct {
    const bot_sources *sources;
    const char *team_path; /* a team's own file, or NULL */
    bool is_member;        /* is being read, so it may have no members of its own */
} search;

static bool read_named(search where, bot_reference wanted, submission *found, failure *why);

/* Beside a team's jar, or in the folder that its file's package begins in. */
static void add_folders_around(const char *path, const char *member, text_list *folders) {
    char *folder = text_folder(path);
    buffer above = {0};
    buffer_printf(&above, "%s.", folder);
    for (const char *dot = member; dot != NULL; dot = strchr(dot + 1, '.')) {
        text_list_add(folders, text_copy(buffer_text(&above)));
        buffer_printf(&above, "/..");
    }
    buffer_free(&above);
    free(folder);
}

static bool find_member(const void *context, bot_reference wanted, submission *member,
                        failure *why) {
    const search *where = context;
    bot_sources around = {.java_release = where->sources->java_release};
    if (where->team_path != NULL) {
        add_folders_around(where->team_path, wanted.name, &around.folders);
    }
    bool found = bot_is_in_folders(&around, wanted);
    found = read_named((search){found ? &around : where->sources, .is_member = true}, wanted,
                       member, why);
    bot_sources_free(&around);
    return found;
}

static bool read_loose_file(const bot_sources *sources, const char *path,
                            submission_options options, submission *found, failure *why) {
    file_set files = {0};
    char *main_path = NULL;
    bool done = project_files_read_lone(path, &files, &main_path, why);
    for (size_t i = 0; done && i < sources->helpers.count; i++) {
        char *helper_path = NULL;
        done = project_files_read_lone(sources->helpers.items[i], &files, &helper_path, why);
        free(helper_path);
    }
    options.main_path = main_path;
    options.home = "/";
    done = done && submission_read_files(&files, &options, found, why);
    file_set_free(&files);
    free(main_path);
    return done;
}

static bool read_folder(const char *folder, submission_options options, submission *found,
                        failure *why) {
    file_set files = {0};
    options.home = folder;
    bool done = project_files_read_folder(folder, &files, why) &&
                submission_read_files(&files, &options, found, why);
    file_set_free(&files);
    return done;
}

/* A Tank Royale bot's program or description stands for its whole folder. */
static bool read_source_file(const bot_sources *sources, const char *path,
                             submission_options options, submission *found, failure *why) {
    char *folder = native_folder_of_file(path);
    char *real_path = folder == NULL ? NULL : realpath(path, NULL);
    options.main_path = real_path == NULL ? NULL : real_path + strlen(folder) + 1;
    bool done = real_path == NULL ? read_loose_file(sources, path, options, found, why)
                                  : read_folder(folder, options, found, why);
    free(real_path);
    free(folder);
    return done;
}

static bool read_path(search where, const char *path, submission_options options, submission *found,
                      failure *why) {
    bool is_folder = file_is_folder(path);
    where.team_path = is_folder ? NULL : path;
    options.java_release = where.sources->java_release;
    options.find_member = where.is_member ? NULL : find_member;
    options.finder_context = &where;
    *found = (submission){0};
    buffer content = {0};
    bool done = false;
    if (is_folder) {
        done = read_folder(path, options, found, why);
    } else if (is_loose_file(path) || text_ends_with(path, ".json")) {
        done = read_source_file(where.sources, path, options, found, why);
    } else {
        done = file_read(path, MAX_ARCHIVE_BYTES, &content, why) &&
               submission_read_file(buffer_bytes(&content), path, &options, found, why);
    }
    if (!done && access(path, R_OK) == 0) {
        failure_prefix(why, "%s", path);
    }
    buffer_free(&content);
    return done;
}

bool bot_read_path(const bot_sources *sources, const char *path, const char *robot,
                   submission *found, failure *why) {
    bool done = read_path((search){.sources = sources}, path, (submission_options){.robot = robot},
                          found, why);
    if (done && found->notice != NULL) {
        print_safely(found->notice);
    }
    return done;
}

static char *look_in_folders(const bot_sources *sources, bot_reference wanted,
                             char *(*look)(const char *folder, bot_reference wanted)) {
    char *path = NULL;
    for (size_t i = 0; path == NULL && i < sources->folders.count; i++) {
        path = look(sources->folders.items[i], wanted);
    }
    return path;
}

bool bot_is_in_folders(const bot_sources *sources, bot_reference wanted) {
    char *path = look_in_folders(sources, wanted, robots_folder_find);
    bool is_there = path != NULL;
    free(path);
    return is_there;
}

/* `why` already tells of the samples. */
static bool explain_absence(const bot_sources *sources, bot_reference wanted, failure *why) {
    if (sources->folders.count == 0) {
        return FAIL(why, FAILURE_NOT_FOUND, "there is no file %s, and %s", wanted.name,
                    why->message);
    }
    buffer folders = {0};
    for (size_t i = 0; i < sources->folders.count; i++) {
        buffer_printf(&folders, "%s%s", i > 0 ? " or " : "", sources->folders.items[i]);
    }
    char *label = text_label(wanted.name, wanted.version);
    failure_set(why, FAILURE_NOT_FOUND,
                "%s is not a sample, and is not in %s; name the folder that holds it with --robots",
                label, buffer_text(&folders));
    free(label);
    buffer_free(&folders);
    return false;
}

/* The slow search comes last, so that a sample does not cost opening a whole ladder's jars. */
static bool read_named(search where, bot_reference wanted, submission *found, failure *why) {
    *found = (submission){0};
    char *path = look_in_folders(where.sources, wanted, robots_folder_find);
    if (path == NULL) {
        bool is_sample = samples_read(wanted.name, found, why);
        if (is_sample || why->kind != FAILURE_NOT_FOUND) {
            return is_sample;
        }
        path = look_in_folders(where.sources, wanted, robots_folder_search);
    }
    bool done = path == NULL ? explain_absence(where.sources, wanted, why)
                             : read_path(where, path,
                                         (submission_options){wanted.name, .prefers_classes = true},
                                         found, why);
    free(path);
    return done;
}

bool bot_read_named(const bot_sources *sources, bot_reference wanted, submission *found,
                    failure *why) {
    return read_named((search){.sources = sources}, wanted, found, why);
}

bool bot_read_file_argument(const bot_sources *sources, const char *argument, submission *found,
                            failure *why) {
    const char *colon = find_colon(argument);
    char *path = text_format(
        "%.*s", colon == NULL ? (int)strlen(argument) : (int)(colon - argument), argument);
    bool done = bot_read_path(sources, path, colon == NULL ? NULL : colon + 1, found, why);
    free(path);
    return done;
}

bool bot_read_argument(const bot_sources *sources, const char *argument, submission *found,
                       failure *why) {
    char *text = text_copy(argument);
    bool done = bot_file_is_meant(argument) || strpbrk(argument, "/:") != NULL
                    ? bot_read_file_argument(sources, argument, found, why)
                    : bot_read_named(sources, bot_reference_parse(text), found, why);
    free(text);
    return done;
}

bool bot_read_quietly(const char *path, submission *found, failure *why) {
    return read_path((search){.sources = &(bot_sources){0}}, path, (submission_options){0}, found,
                     why);
}

static bool holds_no_robot(const char *path) {
    submission found;
    failure why;
    bool has_robot = bot_read_quietly(path, &found, &why);
    submission_free(&found);
    return !has_robot && why.code == CODE_NO_BOT;
}

void bot_sources_take_helpers(bot_sources *sources, command_line *line) {
    int source_count = 0;
    for (int i = 0; i < line->operand_count; i++) {
        source_count += text_has_extension(line->operands[i], ".java");
    }
    int kept = 0;
    for (int i = 0; i < line->operand_count; i++) {
        char *operand = line->operands[i];
        if (source_count > 1 && text_has_extension(operand, ".java") && holds_no_robot(operand)) {
            text_list_add(&sources->helpers, text_copy(operand));
            source_count--;
        } else {
            line->operands[kept++] = operand;
        }
    }
    line->operand_count = kept;
}
