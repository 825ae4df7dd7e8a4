#include "archive/native_assembly.h"

#include <stdlib.h>
#include <string.h>

#include "archive/java_source.h"
#include "archive/native_bot.h"
#include "archive/native_entries.h"
#include "archive/native_program.h"
#include "archive/python_source.h"
#include "base/encoding.h"
#include "base/json.h"

/* How far above a bot's folder its packages and libraries may lie. */
enum { PACKAGE_REACH = 3, LIBRARY_REACH = 2, MAX_IMPORTS = 2000 };

typedef struct {
    const file_set *from;
    native_entries entries;
    bool *is_taken;         /* by a file's place */
    LIST(size_t) unscanned; /* Python files that have been taken */
    char *own_package;      /* the name under which the bot imports its own folder, or NULL */
    native_assembly *out;
} gathering;

static void take(gathering *self, const package_file *file) {
    size_t place = (size_t)(file - self->from->items);
    if (!self->is_taken[place] && text_ends_with(file->path, ".py")) {
        LIST_ADD(&self->unscanned, place);
    }
    self->is_taken[place] = true;
}

/* The files below a folder stand together. Returns the first, and sets *end past the last. */
static const package_file *files_below(const file_set *files, const char *folder,
                                       const package_file **end) {
    const package_file *first = files->items + file_set_seek(files, folder);
    *end = first;
    while (*end != LIST_END(files) && text_starts_with((*end)->path, folder)) {
        ++*end;
    }
    return first;
}

/* Cuts off its last folder. Returns false if there is none. */
static bool go_up(char *folder) {
    size_t length = strlen(folder);
    if (length > 0) {
        folder[length - 1] = '\0';
        *(char *)text_file_name(folder) = '\0';
    }
    return length > 0;
}

static void wish_for(gathering *self, native_wish wish) {
    LIST_ADD(&self->out->wishes, wish);
}

static bool is_tank_royales_jar(const package_file *file) {
    return text_has_extension(file->path, ".jar") &&
           (bytes_contain(file->content, "dev/robocode/tankroyale/") ||
            strstr(text_file_name(file->path), "tankroyale") != NULL);
}

static bool belongs_to_another_bot(const gathering *self, const native_entry *bot,
                                   const char *path) {
    bool found = false;
    for (size_t i = 0; i < self->entries.count; i++) {
        const native_entry *other = &self->entries.items[i];
        found = found || (other->is_described && other->fault == NULL &&
                          strlen(other->folder) > strlen(bot->folder) &&
                          text_starts_with(path, other->folder));
    }
    return found;
}

static void take_own_folder(gathering *self, const native_entry *bot, bool is_built) {
    const package_file *end = NULL;
    for (const package_file *file = files_below(self->from, bot->folder, &end); file < end;
         file++) {
        bool is_stale = is_built && (text_ends_with(file->path, ".class") ||
                                     text_ends_with(file->path, NATIVE_BUILT_JAR));
        if (!is_stale && !native_path_is_by_product(file->path + strlen(bot->folder)) &&
            !is_tank_royales_jar(file) && !belongs_to_another_bot(self, bot, file->path)) {
            take(self, file);
        }
    }
}

/* Those that lie in the folder itself. Returns whether there are any. */
static bool has_files_of_kind(const file_set *files, const char *folder, const char *ending) {
    const package_file *end = NULL;
    const package_file *file = files_below(files, folder, &end);
    while (file < end && !(text_ends_with(file->path, ending) &&
                           text_file_name(file->path) == file->path + strlen(folder))) {
        file++;
    }
    return file < end;
}

/* Takes the module or the package of that name in the folder. Returns whether it is there. */
static bool take_module(gathering *self, const char *folder, const char *name) {
    char *package = text_format("%s%s/", folder, name);
    char *module = text_format("%s%s.py", folder, name);
    const package_file *lone = file_set_find(self->from, module, "");
    bool is_package = lone == NULL && has_files_of_kind(self->from, package, ".py");
    const package_file *end = NULL;
    for (const package_file *file = files_below(self->from, package, &end);
         is_package && file < end; file++) {
        take(self, file);
    }
    if (lone != NULL) {
        take(self, lone);
    }
    free(module);
    free(package);
    return lone != NULL || is_package;
}

/* As with "Owl.aiming" in a folder that holds aiming.py, whatever that folder is called now. */
static bool names_own_folder(const gathering *self, const native_entry *bot, const char *module) {
    const char *inner = strchr(module, '.');
    char *stem =
        text_format("%s%.*s", bot->folder, inner == NULL ? 0 : (int)strcspn(inner + 1, "."),
                    inner == NULL ? "" : inner + 1);
    char *package = text_format("%s/", stem);
    bool found = inner != NULL && (file_set_find(self->from, stem, ".py") != NULL ||
                                   has_files_of_kind(self->from, package, ".py"));
    free(package);
    free(stem);
    return found;
}

/* Looks where the bot will look: beside its program, and in the folders above. */
static void take_import(gathering *self, const native_entry *bot, const char *module) {
    char *name = text_format("%.*s", (int)strcspn(module, "."), module);
    char *folder = text_folder(bot->program->path);
    char *as_folder = text_format("%s/", name);
    bool is_own = names_own_folder(self, bot, module);
    bool is_found = text_equal(name, PYTHON_BOT_API) || !jar_path_is_safe(name) ||
                    (is_own && text_ends_with_path(bot->folder, as_folder));
    size_t wish_count = self->out->wishes.count;
    for (int above = 0; !is_found && above <= PACKAGE_REACH;) {
        is_found = take_module(self, folder, name);
        if (!is_found) {
            wish_for(self, (native_wish){text_format("%s%s.py", folder, name), WISH_MODULE});
            wish_for(self, (native_wish){text_format("%s%s/", folder, name), WISH_PACKAGE});
        }
        above = go_up(folder) ? above + (strlen(folder) < strlen(bot->folder)) : PACKAGE_REACH + 1;
    }
    while (is_found && self->out->wishes.count > wish_count) {
        free(self->out->wishes.items[--self->out->wishes.count].path);
    }
    bool is_package_here = text_ends_with_path(bot->folder, as_folder);
    if (is_own && (!is_found || is_package_here) && self->own_package == NULL) {
        self->own_package = text_copy(name);
    }
    free(as_folder);
    free(folder);
    free(name);
}

static void take_imports(gathering *self, const native_entry *bot) {
    text_list done = {0};
    while (self->unscanned.count > 0 && done.count < MAX_IMPORTS) {
        text_list modules = {0};
        size_t place = self->unscanned.items[--self->unscanned.count];
        python_list_imports(self->from->items[place].content, &modules);
        for (size_t i = 0; i < modules.count && done.count < MAX_IMPORTS; i++) {
            if (!text_list_has(&done, modules.items[i])) {
                take_import(self, bot, modules.items[i]);
                text_list_add(&done, text_copy(modules.items[i]));
                text_list_sort_unique(&done);
            }
        }
        text_list_free(&modules);
    }
    text_list_free(&done);
}

static void take_libraries(gathering *self, const native_entry *bot) {
    char *folder = text_copy(bot->folder);
    for (int above = 0; above < LIBRARY_REACH && go_up(folder); above++) {
        char *libraries = text_format("%slib/", folder);
        const package_file *end = NULL;
        for (const package_file *file = files_below(self->from, libraries, &end); file < end;
             file++) {
            if (text_has_extension(file->path, ".jar") && !is_tank_royales_jar(file) &&
                text_file_name(file->path) == file->path + strlen(libraries)) {
                take(self, file);
            }
        }
        wish_for(self, (native_wish){libraries, WISH_LIBRARIES});
    }
    free(folder);
}

/* A description may lie inside the bot's package, and then the other packages are above it. */
static void take_source_tree(gathering *self, const package_file *program) {
    buffer text = {0};
    encoding_to_utf8(program->content, &text);
    java_source source = java_source_read(buffer_text(&text));
    char *root = text_folder(program->path);
    if (source.package[0] != '\0' && text_ends_with_path(root, source.package)) {
        root[strlen(root) - strlen(source.package) + strcspn(source.package, "/") + 1] = '\0';
        const package_file *end = NULL;
        for (const package_file *file = files_below(self->from, root, &end); file < end; file++) {
            if (text_has_extension(file->path, ".java")) {
                take(self, file);
            }
        }
    }
    free(root);
    java_source_free(&source);
    buffer_free(&text);
}

/* Classes may be older than their source, so source is built anew. */
static bool is_to_be_built(const gathering *self, const package_file *program) {
    char *stem = text_stem(program->path);
    bool is_built = text_has_extension(program->path, ".java") ||
                    text_ends_with(program->path, NATIVE_BUILT_JAR) ||
                    (text_ends_with(program->path, ".class") &&
                     file_set_find(self->from, stem, ".java") != NULL);
    free(stem);
    return is_built;
}

static void take_description(gathering *self, const native_entry *bot) {
    if (bot->is_described) {
        take(self, file_set_find(self->from, bot->path, ""));
        return;
    }
    char *path = text_format("%s%s.json", bot->folder, bot->stem);
    buffer text = {0};
    json_append_new(&text, json_incref(bot->description), JSON_INDENT(2));
    file_set_add(&self->out->files, path, buffer_bytes(&text));
    buffer_free(&text);
    free(path);
}

static bool take_bot(gathering *self, const native_entry *bot, failure *why) {
    if (bot->fault != NULL) {
        *why = *bot->fault;
        return false;
    }
    bool is_built = is_to_be_built(self, bot->program);
    take_description(self, bot);
    take_own_folder(self, bot, is_built);
    if (text_has_extension(bot->program->path, ".java")) {
        take_source_tree(self, bot->program);
    }
    if (!is_built || text_has_extension(bot->program->path, ".java")) {
        take(self, bot->program);
    }
    if (text_ends_with(bot->program->path, ".py")) {
        take_imports(self, bot);
    } else {
        take_libraries(self, bot);
    }
    return true;
}

static void wish_for_member(gathering *self, const native_entry *team, const char *written) {
    char *parent = text_copy(team->folder);
    const char *space = strrchr(written, ' ');
    if (go_up(parent) && jar_path_is_safe(written)) {
        wish_for(self, (native_wish){text_format("%s%s/", parent, written), WISH_MEMBER});
        if (space != NULL && space != written && written[0] != '.') {
            int length = (int)(space - written);
            wish_for(self,
                     (native_wish){text_format("%s%.*s/", parent, length, written), WISH_MEMBER});
        }
    }
    free(parent);
}

/* A member that is missing is reported when the result is read. */
static bool take_team(gathering *self, const native_entry *team, failure *why) {
    const json_t *members = native_entry_members(team);
    take_description(self, team);
    bool done = true;
    for (size_t i = 0; done && i < json_array_size(members) && i < MAX_SEATS; i++) {
        const char *written = json_string_value(json_array_get(members, i));
        const native_entry *member = native_entries_member(&self->entries, team, written);
        if (member == NULL) {
            wish_for_member(self, team, written);
        }
        done = member == NULL || take_bot(self, member, why);
    }
    return done;
}

static bool is_dispensable(const char *path) {
    static const char *const EXTENSIONS[] = {".gif", ".png", ".jpg", ".jpeg", ".svg",   ".zip",
                                             ".gz",  ".log", ".md",  ".html", ".ipynb", ".jsonl"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        found = found || text_has_extension(path, EXTENSIONS[i]);
    }
    return found;
}

/* The folders that all the files share are left out, but the bot's own keeps a name. */
static void move_to_top(const gathering *self, const native_entry *bot, bool is_cramped,
                        const file_set *files, file_set *moved) {
    char *shared = text_copy(bot->folder);
    for (size_t i = 0; i < files->count; i++) {
        while (!text_starts_with(files->items[i].path, shared)) {
            go_up(shared);
        }
    }
    const char *name = self->own_package != NULL ? self->own_package : bot->stem;
    bool is_alone = text_equal(shared, bot->folder) && jar_path_is_safe(name);
    for (const package_file *file = files->items; file != LIST_END(files); file++) {
        char *path = text_format("%s%s%s", is_alone ? name : "", is_alone ? "/" : "",
                                 file->path + strlen(shared));
        if (!is_cramped || !is_dispensable(path)) {
            file_set_add(moved, path, file->content);
        }
        free(path);
    }
    free(shared);
}

static void finish(const gathering *self, const native_entry *bot) {
    file_set *files = &self->out->files;
    for (size_t i = 0; i < self->from->count; i++) {
        if (self->is_taken[i]) {
            file_set_add(files, self->from->items[i].path, self->from->items[i].content);
        }
    }
    file_set_sort_unique(files);
    file_set moved = {0};
    move_to_top(self, bot, !native_bot_fits(files), files, &moved);
    file_set_free(files);
    *files = moved;
}

bool native_assemble(const file_set *files, const char *path, native_assembly *out, failure *why) {
    *out = (native_assembly){0};
    gathering self = {
        .from = files, .is_taken = memory_new(files->count, sizeof(bool)), .out = out};
    bool done = native_entries_find(files, &self.entries, why);
    const native_entry *bot = NULL;
    for (size_t i = 0; i < self.entries.count; i++) {
        bot = text_equal(self.entries.items[i].path, path) ? &self.entries.items[i] : bot;
    }
    done = done && (bot != NULL || FAIL(why, FAILURE_INVALID, "%s is part of another bot", path)) &&
           (native_entry_members(bot) != NULL ? take_team(&self, bot, why)
                                              : take_bot(&self, bot, why));
    if (done) {
        finish(&self, bot);
    }
    native_entries_free(&self.entries);
    free(self.own_package);
    free(self.unscanned.items);
    free(self.is_taken);
    return done;
}

void native_assembly_free(native_assembly *assembly) {
    for (size_t i = 0; i < assembly->wishes.count; i++) {
        free(assembly->wishes.items[i].path);
    }
    free(assembly->wishes.items);
    file_set_free(&assembly->files);
    *assembly = (native_assembly){0};
}
