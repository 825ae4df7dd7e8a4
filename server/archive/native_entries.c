#include "archive/native_entries.h"

#include <stdlib.h>
#include <string.h>

#include "archive/native_description.h"
#include "archive/native_program.h"
#include "archive/python_source.h"
#include "base/json.h"
#include "base/text.h"

/* Parsed, JSON can take 75 times the room. */
enum { MAX_ALL_DESCRIPTIONS_BYTES = 256 * 1024 };

const char *native_entry_name(const native_entry *bot) {
    return json_text_at(bot->description, "name");
}

const char *native_entry_version(const native_entry *bot) {
    return json_text_at(bot->description, "version");
}

const json_t *native_entry_members(const native_entry *bot) {
    return json_field(bot->description, "teamMembers");
}

static json_t *made_up_description(const char *name) {
    return json_pack("{ss s[s]}", "name", name, "authors", NATIVE_DEFAULT_AUTHOR);
}

static void set_fault(native_entry *bot, failure why) {
    failure_prefix(&why, "%s", bot->path);
    bot->fault = memory_new(1, sizeof why);
    *bot->fault = why;
}

/* Cuts off a last folder that is only a part of a project. Returns whether there was one. */
static bool step_out(char *folder) {
    static const char *const PARTS[] = {"src/",    "main/",   "java/", "python/",
                                        "kotlin/", "config/", "res/",  "resources/"};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        if (text_ends_with_path(folder, PARTS[i])) {
            folder[strlen(folder) - strlen(PARTS[i])] = '\0';
            return true;
        }
    }
    return false;
}

static void find_program(native_entry *bot, const file_set *files,
                         const native_starters *starters) {
    const char *base = json_text_at(bot->description, "base");
    program_search search = {files, starters, bot->folder, bot->stem,
                             base[0] == '\0' ? bot->stem : base};
    failure why;
    bot->program = native_program_find(&search, &why);
    if (bot->program == NULL && step_out(bot->folder)) {
        while (step_out(bot->folder)) {
        }
        bot->program = native_program_find(&search, &why);
    }
    if (bot->program == NULL) {
        set_fault(bot, why);
    }
}

static native_entry read_described(const package_file *file, const file_set *files,
                                   const native_starters *starters) {
    failure why;
    native_entry bot = {.path = text_copy(file->path),
                        .folder = text_folder(file->path),
                        .stem = text_stem(text_file_name(file->path)),
                        .description = native_description_read(file->content, &why),
                        .is_described = true};
    if (bot.description == NULL) {
        bot.description = made_up_description(bot.stem);
        set_fault(&bot, why);
    } else if (native_entry_members(&bot) == NULL) {
        find_program(&bot, files, starters);
    }
    return bot;
}

static void free_entry(native_entry *bot) {
    free(bot->path);
    free(bot->folder);
    free(bot->stem);
    json_decref(bot->description);
    free(bot->fault);
}

/* Whether `bot` is only a copy of the description of `other`, such as a build leaves. */
static bool is_copy_of(const native_entry *bot, const native_entry *other) {
    if (other->fault != NULL || !text_equal(native_entry_name(bot), native_entry_name(other)) ||
        !text_starts_with(bot->path, other->folder)) {
        return false;
    }
    return bot->fault != NULL || native_path_is_by_product(bot->path + strlen(other->folder)) ||
           (bot->program != NULL && bot->program == other->program &&
            strlen(bot->path) > strlen(other->path));
}

static void drop_copies(native_entries *all) {
    for (size_t i = all->count; i-- > 0;) {
        bool is_copy = false;
        for (size_t j = 0; j < all->count; j++) {
            is_copy = is_copy || (j != i && is_copy_of(&all->items[i], &all->items[j]));
        }
        if (is_copy) {
            free_entry(&all->items[i]);
            all->items[i] = all->items[--all->count];
        }
    }
}

static bool belongs_to_a_described_bot(const native_entries *all, const char *path) {
    bool found = false;
    for (const native_entry *bot = all->items; bot != LIST_END(all); bot++) {
        found = found || (bot->is_described && native_entry_members(bot) == NULL &&
                          text_starts_with(path, bot->folder));
    }
    return found;
}

/* The booter names it after its folder, but starts it only if its program has that name too. */
static native_entry make_undescribed(const package_file *program) {
    static const char *const GENERIC[] = {"main.py", "__main__.py", "bot.py", NULL};
    const char *file_name = text_file_name(program->path);
    char *name = text_is_among(file_name, GENERIC) ? python_find_bot_class(program->content) : NULL;
    native_entry bot = {.path = text_copy(program->path),
                        .folder = text_folder(program->path),
                        .stem = text_stem(file_name),
                        .program = program};
    bot.description = made_up_description(name != NULL ? name : bot.stem);
    char *sources = strstr(bot.folder, "src/");
    if (sources != NULL && (sources == bot.folder || sources[-1] == '/') &&
        (text_starts_with(sources, "src/main/") || text_equal(sources, "src/"))) {
        *sources = '\0';
    }
    free(name);
    return bot;
}

bool native_entries_find(const file_set *files, native_entries *found, failure *why) {
    *found = (native_entries){0};
    native_starters starters = native_starters_find(files);
    size_t size = 0;
    for (size_t i = 0;
         i < files->count && size <= MAX_ALL_DESCRIPTIONS_BYTES && found->count <= PACKAGE_MAX_BOTS;
         i++) {
        const package_file *file = &files->items[i];
        if (native_description_is_meant(files, file)) {
            LIST_ADD(found, read_described(file, files, &starters));
            size += file->content.size <= NATIVE_DESCRIPTION_MAX_BYTES ? file->content.size : 0;
        }
    }
    bool is_complete = found->count <= PACKAGE_MAX_BOTS;
    drop_copies(found);
    for (size_t i = 0; i < starters.count && found->count <= PACKAGE_MAX_BOTS; i++) {
        native_starter starter = starters.items[i];
        if (starter.uses_api && !belongs_to_a_described_bot(found, starter.file->path)) {
            LIST_ADD(found, make_undescribed(starter.file));
        }
    }
    free(starters.items);
    return (size <= MAX_ALL_DESCRIPTIONS_BYTES ||
            FAIL(why, FAILURE_TOO_LARGE,
                 "the bots' JSON files are together larger than the limit of %d KiB",
                 MAX_ALL_DESCRIPTIONS_BYTES >> 10)) &&
           (is_complete || FAIL(why, FAILURE_TOO_LARGE, "there are more than the limit of %d bots",
                                PACKAGE_MAX_BOTS));
}

void native_entries_free(native_entries *all) {
    for (size_t i = 0; i < all->count; i++) {
        free_entry(&all->items[i]);
    }
    free(all->items);
    *all = (native_entries){0};
}

static bool is_written_as(const native_entry *bot, const char *written) {
    const char *name = native_entry_name(bot);
    size_t length = strlen(name);
    return text_equal(written, bot->stem) || text_equal(written, name) ||
           (text_starts_with(written, name) && written[length] == ' ' &&
            text_equal(written + length + 1, native_entry_version(bot)));
}

static size_t shared_length(const char *one, const char *other) {
    size_t length = 0;
    while (one[length] != '\0' && one[length] == other[length]) {
        length++;
    }
    return length;
}

const native_entry *native_entries_member(const native_entries *all, const native_entry *team,
                                          const char *written) {
    const native_entry *best = NULL;
    size_t best_merit = 0;
    for (const native_entry *bot = all->items; bot != LIST_END(all); bot++) {
        if (native_entry_members(bot) == NULL && is_written_as(bot, written)) {
            size_t merit = 1 + shared_length(bot->folder, team->folder) +
                           (text_equal(written, bot->stem) ? PACKAGE_MAX_PATH_BYTES : 0);
            best = merit > best_merit ? bot : best;
            best_merit = merit > best_merit ? merit : best_merit;
        }
    }
    return best;
}

bool native_entries_is_member(const native_entries *all, const native_entry *bot) {
    bool found = false;
    for (const native_entry *team = all->items; team != LIST_END(all); team++) {
        const json_t *members = native_entry_members(team);
        for (size_t i = 0; !found && i < json_array_size(members) && i < MAX_SEATS; i++) {
            const char *written = json_string_value(json_array_get(members, i));
            found = is_written_as(bot, written) && native_entries_member(all, team, written) == bot;
        }
    }
    return found;
}
