#include "archive/native_bot.h"

#include <stdlib.h>
#include <string.h>

#include "archive/native_description.h"
#include "archive/native_entries.h"
#include "base/json.h"
#include "base/text.h"

bool native_bot_is_among(const file_set *files) {
    bool found = false;
    for (size_t i = 0; i < files->count; i++) {
        found = found || native_description_is_meant(files, &files->items[i]);
    }
    return found;
}

bool native_bot_fits(const file_set *files) {
    size_t size = 0;
    for (size_t i = 0; i < files->count; i++) {
        size += files->items[i].content.size;
    }
    return size <= NATIVE_BOT_MAX_BYTES && files->count <= NATIVE_BOT_MAX_FILES;
}

/* A team comes before its members, and a sound bot before a broken one. */
static const native_entry *choose(const native_entries *all, const char *wanted, failure *why) {
    const native_entry *best = NULL;
    int best_merit = 0;
    for (const native_entry *bot = all->items; bot != LIST_END(all); bot++) {
        bool fits = wanted == NULL || text_equal(wanted, native_entry_name(bot));
        int merit = fits && bot->is_described
                        ? 1 + 2 * (bot->fault == NULL) + !native_entries_is_member(all, bot)
                        : 0;
        best = merit > best_merit ? bot : best;
        best_merit = merit > best_merit ? merit : best_merit;
    }
    if (best == NULL) {
        failure_set(why, FAILURE_INVALID, "there is no bot named \"%.200s\"",
                    wanted == NULL ? "" : wanted);
    }
    return best;
}

static bool check_sound(const native_entry *bot, failure *why) {
    if (bot->fault != NULL) {
        *why = *bot->fault;
    }
    return bot->fault == NULL;
}

/* A new string, or NULL. A manifest goes on with a long line after a line break and a space. */
static char *read_main_class(const package_file *jar) {
    file_set files = {0};
    failure ignored; /* Java will say what is wrong with it */
    const package_file *manifest = jar_unpack(jar->content, &(jar_tally){0}, &files, &ignored)
                                       ? file_set_find(&files, "META-INF/MANIFEST.MF", "")
                                       : NULL;
    buffer text = {0};
    for (size_t i = 0; manifest != NULL && i < manifest->content.size; i++) {
        uint8_t byte = manifest->content.data[i];
        if (byte == ' ' && text.size > 0 && text.data[text.size - 1] == '\n') {
            text.size--;
        } else if (byte != '\r') {
            buffer_append(&text, &byte, 1);
        }
    }
    const char *line = strstr(buffer_text(&text), "Main-Class:");
    const char *name = line == NULL ? "" : line + strlen("Main-Class:");
    name += strspn(name, " ");
    size_t length = strspn(name, "-@") > 0 ? 0 : strcspn(name, " \n");
    char *found = length > 0 && length < PACKAGE_MAX_PATH_BYTES
                      ? text_format("%.*s", (int)length, name)
                      : NULL;
    buffer_free(&text);
    file_set_free(&files);
    return found;
}

static char *main_class_of(const bot_package *package, const package_file *program) {
    for (const package_member *earlier = package->members;
         earlier < package->members + package->member_count; earlier++) {
        if (text_equal(earlier->start.program, program->path)) {
            return text_copy(earlier->start.main_class);
        }
    }
    char *declared = text_ends_with(program->path, ".jar") ? read_main_class(program) : NULL;
    const char *name = text_file_name(program->path);
    name += strspn(name, "-@");
    return declared != NULL ? declared : text_format("%.*s", (int)strcspn(name, "."), name);
}

static char *version_of(const native_entry *bot) {
    const char *declared = native_entry_version(bot);
    return text_copy(declared[0] == '\0' ? NATIVE_DEFAULT_VERSION : declared);
}

static bool add_member(bot_package *package, const file_set *files, const native_entry *bot,
                       failure *why) {
    if (!check_sound(bot, why)) {
        return false;
    }
    hosted_start start = {
        .runtime = text_ends_with(bot->program->path, ".py") ? RUNTIME_PYTHON : RUNTIME_JAVA,
        .folder = text_copy(bot->folder),
        .stem = text_copy(bot->stem),
        .program = text_copy(bot->program->path),
        .main_class = main_class_of(package, bot->program),
        .description = native_description_for_api(bot->description),
    };
    package->runtimes |= 1U << start.runtime;
    package->members[package->member_count++] =
        (package_member){.class_name = text_copy(native_entry_name(bot)),
                         .version = version_of(bot),
                         .start = start,
                         .file_count = files->count,
                         .files = files->items};
    return true;
}

static bool add_team(bot_package *package, const file_set *files, const native_entries *all,
                     const native_entry *team, failure *why) {
    size_t count = json_array_size(native_entry_members(team));
    bool good = (count > 0 && count <= MAX_SEATS) ||
                FAIL(why, FAILURE_INVALID, "%s: teamMembers must list from 1 to %d folders",
                     team->path, MAX_SEATS);
    for (size_t i = 0; good && i < count; i++) {
        const char *written = json_string_value(json_array_get(native_entry_members(team), i));
        const native_entry *member = native_entries_member(all, team, written);
        good = member != NULL ? add_member(package, files, member, why)
                              : FAIL(why, FAILURE_INVALID,
                                     "%s names the member \"%.200s\", which is missing; put that "
                                     "bot's folder beside the team's, and check its version",
                                     team->path, written);
    }
    return good;
}

static bool fill_package(bot_package *package, const file_set *files, const native_entries *all,
                         const native_entry *bot, failure *why) {
    *package = (bot_package){
        .origin = ORIGIN_HOSTED,
        .kind = native_entry_members(bot) == NULL ? PACKAGE_ROBOT : PACKAGE_TEAM,
        .name = text_copy(native_entry_name(bot)),
        .version = version_of(bot),
        .has_default_version = native_entry_version(bot)[0] == '\0',
        .author = native_description_text(bot->description, "authors"),
        .description = native_description_text(bot->description, "description"),
        .webpage = native_description_text(bot->description, "homepage"),
        .members = memory_new(MAX_SEATS, sizeof(package_member)),
    };
    return package->kind == PACKAGE_TEAM ? add_team(package, files, all, bot, why)
                                         : add_member(package, files, bot, why);
}

bool native_bot_read(const file_set *files, const char *wanted, bot_package *package,
                     failure *why) {
    if (!native_bot_fits(files)) {
        return FAIL(
            why, FAILURE_TOO_LARGE,
            "a Tank Royale bot may unpack to %d MiB in %d files; leave out what it does not "
            "need in order to play",
            NATIVE_BOT_MAX_BYTES >> 20, NATIVE_BOT_MAX_FILES);
    }
    native_entries all;
    const native_entry *chosen =
        native_entries_find(files, &all, why) ? choose(&all, wanted, why) : NULL;
    bool read = chosen != NULL && fill_package(package, files, &all, chosen, why);
    native_entries_free(&all);
    return read;
}

bool native_bot_give_version(const file_set *files, const bot_package *bot, const char *version,
                             file_set *changed, failure *why) {
    native_entries all;
    const native_entry *chosen =
        native_entries_find(files, &all, why) ? choose(&all, bot->name, why) : NULL;
    buffer text = {0};
    if (chosen != NULL) {
        json_object_set_new(chosen->description, "version", json_string(version));
        json_append_new(&text, json_incref(chosen->description), JSON_INDENT(2));
        file_set_add(changed, chosen->path, buffer_bytes(&text));
    }
    bool done = chosen != NULL &&
                (text.size <= NATIVE_DESCRIPTION_MAX_BYTES ||
                 FAIL(why, FAILURE_TOO_LARGE, "%s is too large to be given a version; declare one",
                      chosen->path));
    buffer_free(&text);
    native_entries_free(&all);
    return done;
}
