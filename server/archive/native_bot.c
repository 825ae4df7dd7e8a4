#include "archive/native_bot.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"

/* Parsed, JSON can take 75 times the room. */
enum { MAX_DESCRIPTION_BYTES = 64 * 1024, MAX_ALL_DESCRIPTIONS_BYTES = 256 * 1024 };

/* A bot's or a team's NAME.json. The strings other than `stem` point into the JSON or the file. */
typedef struct {
    const char *path;
    int folder_length; /* of the path up to NAME.json */
    char *stem;        /* NAME */
    json_t *content;
    const char *name, *version;
} description;

/* Other JSON files are the bots' data. */
static bool is_description(const file_set *files, const char *path) {
    static const char *const SIBLINGS[] = {".py", ".java", ".class", ".jar", ".cs", ".js", ".ts"};
    if (!text_ends_with(path, ".json")) {
        return false;
    }
    char *stem = text_format("%.*s", (int)(strlen(path) - strlen(".json")), path);
    char *own_folder = text_format("/%s/%s", text_file_name(stem), text_file_name(stem));
    bool found = text_ends_with(stem, own_folder) || text_equal(stem, own_folder + 1);
    for (size_t i = 0; i < COUNT_OF(SIBLINGS); i++) {
        found = found || file_set_find(files, stem, SIBLINGS[i]) != NULL;
    }
    free(own_folder);
    free(stem);
    return found;
}

bool native_bot_is_among(const file_set *files) {
    bool found = false;
    for (size_t i = 0; i < files->count; i++) {
        found = found || is_description(files, files->items[i].path);
    }
    return found;
}

static bool check_line(const char *field, const char *text, size_t limit, failure *why) {
    bool good = text != NULL && text[0] != '\0' && strlen(text) <= limit && text[0] != ' ' &&
                !text_ends_with(text, " ");
    for (const char *at = text; good && *at != '\0'; at++) {
        good = !iscntrl((unsigned char)*at);
    }
    return good || FAIL(why, FAILURE_INVALID,
                        "%s must be given, as one line of at most %zu bytes with no space at "
                        "either end",
                        field, limit);
}

bool native_bot_check_identity(const char *name, const char *version, failure *why) {
    return check_line("name", name, PACKAGE_MAX_NAME_BYTES, why) &&
           check_line("version", version, PACKAGE_MAX_VERSION_BYTES, why);
}

static bool parse(bytes text, description *found, failure *why) {
    if (text.size > MAX_DESCRIPTION_BYTES) {
        return FAIL(why, FAILURE_TOO_LARGE, "it is larger than the limit of 64 KiB");
    }
    json_error_t error;
    found->content = json_parse_saved(text, 0, &error);
    if (found->content == NULL) {
        return FAIL(why, FAILURE_INVALID, "line %d is not valid JSON in UTF-8: %s", error.line,
                    error.text);
    }
    return json_read_text(found->content, "name", &found->name, why) &&
           json_read_text(found->content, "version", &found->version, why) &&
           native_bot_check_identity(found->name, found->version, why);
}

typedef LIST(description) description_list;

static void free_descriptions(description_list *all) {
    for (size_t i = 0; i < all->count; i++) {
        free(all->items[i].stem);
        json_decref(all->items[i].content);
    }
    free(all->items);
}

static bool read_descriptions(const file_set *files, description_list *found, failure *why) {
    size_t size = 0;
    for (size_t i = 0; i < files->count; i++) {
        const package_file *file = &files->items[i];
        if (!is_description(files, file->path)) {
            continue;
        }
        const char *name = text_file_name(file->path);
        LIST_ADD(found,
                 (description){
                     .path = file->path,
                     .folder_length = (int)(name - file->path),
                     .stem = text_format("%.*s", (int)(strlen(name) - strlen(".json")), name),
                 });
        if (!parse(file->content, &found->items[found->count - 1], why)) {
            failure_prefix(why, "%s", file->path);
            return false;
        }
        size += file->content.size;
        if (size > MAX_ALL_DESCRIPTIONS_BYTES) {
            return FAIL(why, FAILURE_TOO_LARGE,
                        "the bots' JSON files are together larger than the limit of %d KiB",
                        MAX_ALL_DESCRIPTIONS_BYTES >> 10);
        }
    }
    return true;
}

static const json_t *members_of(const description *bot) {
    return json_field(bot->content, "teamMembers");
}

static bool is_member(const description_list *all, const description *bot) {
    bool found = false;
    for (size_t i = 0; i < all->count; i++) {
        const json_t *members = members_of(&all->items[i]);
        for (size_t j = 0; j < json_array_size(members); j++) {
            const char *folder = json_string_value(json_array_get(members, j));
            found = found || (folder != NULL && text_equal(folder, bot->stem));
        }
    }
    return found;
}

/* Without a wish, a team comes before its members. */
static const description *choose(const description_list *all, const char *wanted, failure *why) {
    const description *chosen = NULL;
    int candidates = 0;
    for (const description *bot = all->items; bot < all->items + all->count; bot++) {
        bool fits = wanted == NULL ? !is_member(all, bot)
                                   : text_equal(wanted, bot->name) || text_equal(wanted, bot->stem);
        chosen = fits ? bot : chosen;
        candidates += fits;
    }
    if (candidates != 1) {
        failure_set(why, FAILURE_INVALID,
                    "the zip holds %d bots named \"%.200s\"; zip one by itself", candidates,
                    wanted == NULL ? "" : wanted);
    }
    return candidates == 1 ? chosen : NULL;
}

/* Returns the path of its main file, which the caller frees. Compiled code comes before source. */
static char *find_program(const file_set *files, const description *bot, failure *why) {
    static const char *const ENDINGS[] = {".py", ".jar", ".class", ".java"};
    const char *base = bot->stem;
    if (!json_read_text(bot->content, "base", &base, why)) {
        failure_prefix(why, "%s", bot->path);
        return NULL;
    }
    char *stem = text_format("%.*s%s", bot->folder_length, bot->path, base);
    const package_file *file = NULL;
    /* Java would take a name that starts with either for options. */
    for (size_t i = 0; file == NULL && strspn(base, "-@") == 0 && i < COUNT_OF(ENDINGS); i++) {
        file = strchr(base, '/') == NULL ? file_set_find(files, stem, ENDINGS[i]) : NULL;
    }
    if (file == NULL) {
        failure_set(why, FAILURE_INVALID,
                    "%s has no %.200s.py, .java, .class or .jar beside it; a bot in another "
                    "language can play as a remote bot",
                    bot->path, base);
    }
    free(stem);
    return file == NULL ? NULL : text_copy(file->path);
}

static bool add_member(bot_package *package, const file_set *files, const description *bot,
                       failure *why) {
    char *program = find_program(files, bot, why);
    if (program != NULL) {
        package->members[package->member_count++] =
            (package_member){.class_name = text_copy(bot->name),
                             .version = text_copy(bot->version),
                             .program = program,
                             .file_count = files->count,
                             .files = files->items};
    }
    return program != NULL;
}

static const description *find_member(const description_list *all, const char *folder) {
    for (size_t i = 0; folder != NULL && i < all->count; i++) {
        if (text_equal(all->items[i].stem, folder) && members_of(&all->items[i]) == NULL) {
            return &all->items[i];
        }
    }
    return NULL;
}

static bool add_team(bot_package *package, const file_set *files, const description_list *all,
                     const description *team, failure *why) {
    size_t count = json_array_size(members_of(team));
    bool good = (count > 0 && count <= MAX_SEATS) ||
                FAIL(why, FAILURE_INVALID, "%s: teamMembers must list from 1 to %d folders",
                     team->path, MAX_SEATS);
    for (size_t i = 0; good && i < count; i++) {
        const char *folder = json_string_value(json_array_get(members_of(team), i));
        const description *member = find_member(all, folder);
        good = member != NULL ? add_member(package, files, member, why)
                              : FAIL(why, FAILURE_INVALID,
                                     "%s names the member \"%.200s\", which is missing; zip that "
                                     "bot's folder along with the team's",
                                     team->path, folder == NULL ? "" : folder);
    }
    return good;
}

static char *copy_text(const json_t *value) {
    return text_copy(json_is_string(value) ? json_string_value(value) : "");
}

static char *join_authors(const json_t *authors) {
    buffer joined = {0};
    for (size_t i = 0; i < json_array_size(authors); i++) {
        const char *author = json_string_value(json_array_get(authors, i));
        buffer_printf(&joined, "%s%s", i > 0 ? ", " : "", author == NULL ? "" : author);
    }
    return json_is_array(authors) ? buffer_text(&joined) : copy_text(authors);
}

static bool fill_package(bot_package *package, const file_set *files, const description_list *all,
                         const description *bot, failure *why) {
    *package = (bot_package){.origin = ORIGIN_HOSTED,
                             .kind = members_of(bot) == NULL ? PACKAGE_ROBOT : PACKAGE_TEAM,
                             .name = text_copy(bot->name),
                             .version = text_copy(bot->version),
                             .author = join_authors(json_field(bot->content, "authors")),
                             .description = copy_text(json_field(bot->content, "description")),
                             .webpage = copy_text(json_field(bot->content, "homepage")),
                             .members = memory_new(MAX_SEATS, sizeof(package_member))};
    return package->kind == PACKAGE_TEAM ? add_team(package, files, all, bot, why)
                                         : add_member(package, files, bot, why);
}

static bool check_size(const file_set *files, failure *why) {
    size_t size = 0;
    for (size_t i = 0; i < files->count; i++) {
        size += files->items[i].content.size;
    }
    return (size <= NATIVE_BOT_MAX_BYTES && files->count <= NATIVE_BOT_MAX_FILES) ||
           FAIL(why, FAILURE_TOO_LARGE,
                "a Tank Royale bot may unpack to %d MiB in %d files; leave out the Bot API, which "
                "is provided",
                NATIVE_BOT_MAX_BYTES >> 20, NATIVE_BOT_MAX_FILES);
}

bool native_bot_read(const file_set *files, const char *wanted, bot_package *package,
                     failure *why) {
    description_list all = {0};
    const description *chosen = check_size(files, why) && read_descriptions(files, &all, why)
                                    ? choose(&all, wanted, why)
                                    : NULL;
    bool read = chosen != NULL && fill_package(package, files, &all, chosen, why);
    free_descriptions(&all);
    return read;
}

json_t *native_bots_list(const file_set *files) {
    description_list all = {0};
    failure ignored;
    bool is_sound = read_descriptions(files, &all, &ignored);
    json_t *bots = json_array();
    for (size_t i = 0; is_sound && i < all.count; i++) {
        const description *bot = &all.items[i];
        json_array_append_new(bots,
                              json_pack("{ss ss ss sb}", "name", bot->name, "version", bot->version,
                                        "path", bot->path, "is_member", is_member(&all, bot)));
    }
    free_descriptions(&all);
    return bots;
}
