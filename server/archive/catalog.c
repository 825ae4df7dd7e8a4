/* Finds what a jar offers. choice.c picks among that. */
#include "archive/catalog.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

bool catalog_check_count(size_t bot_count, failure *why) {
    return bot_count <= PACKAGE_MAX_BOTS ||
           FAIL(why, FAILURE_TOO_LARGE,
                "there are more than the limit of %d robots and teams; package one by itself",
                PACKAGE_MAX_BOTS);
}

bool catalog_check_nesting(int jar_count, failure *why) {
    return jar_count <= PACKAGE_MAX_NESTED_JARS ||
           FAIL(why, FAILURE_TOO_LARGE, "it has more than the limit of %d jars nested in it",
                PACKAGE_MAX_NESTED_JARS);
}

/* `description` is the entry's .properties or .team file, if it has one. */
static bool add_entry(catalog *bots, package_kind kind, size_t home, const char *stem,
                      const package_file *description, failure *why) {
    if (!catalog_check_count(bots->entries.count + 1, why)) {
        return false;
    }
    catalog_entry entry = {.kind = kind, .home = home, .described = description != NULL};
    if (description != NULL && !properties_read(description->content, &entry.description, why)) {
        failure_prefix(why, "%s", description->path);
        return false;
    }
    entry.version =
        properties_get(&entry.description, kind == PACKAGE_TEAM ? "team.version" : "robot.version");
    entry.name = class_name_dotted(stem);
    entry.stem = text_copy(stem);
    LIST_ADD(&bots->entries, entry);
    return true;
}

/*
 * A robot is entered for its class. A description of anything else is entered as well, so that
 * its author can be told why that cannot play.
 */
static bool add_file(catalog *bots, size_t home, size_t index, failure *why) {
    const class_path *path = &bots->class_paths.items[home];
    const package_file *file = &path->files.items[index];
    if (class_path_is_robot(path, index)) {
        const char *name = path->classes[index].name;
        const package_file *description = file_set_find(&path->files, name, ".properties");
        return add_entry(bots, PACKAGE_ROBOT, home, name, description, why);
    }
    bool is_team = text_has_extension(file->path, ".team");
    if (!is_team && !text_ends_with(file->path, ".properties")) {
        return true;
    }
    char *stem = text_stem(file->path);
    const class_file *outline = class_path_find(path, stem);
    bool entered = outline != NULL && class_path_is_robot(path, (size_t)(outline - path->classes));
    bool done = true;
    if (is_team || (!entered && properties_describe_robot(file))) {
        done = add_entry(bots, is_team ? PACKAGE_TEAM : PACKAGE_ROBOT, home, stem, file, why);
    }
    free(stem);
    return done;
}

bool catalog_read_files(catalog *bots, file_set files, failure *why) {
    size_t home = bots->class_paths.count;
    LIST_ADD(&bots->class_paths, class_path_of(files, &bots->mention_count));
    if (!class_path_check_mentions(bots->mention_count, why)) {
        return false;
    }
    for (size_t i = 0; i < files.count; i++) {
        if (!jar_path_is_data(files.items[i].path) && !add_file(bots, home, i, why)) {
            return false;
        }
    }
    return true;
}

static bool read_one_jar(catalog *bots, bytes jar, jar_tally *tally, failure *why) {
    file_set files = {0};
    if (!jar_unpack(jar, tally, &files, why)) {
        file_set_free(&files);
        return false;
    }
    return catalog_read_files(bots, files, why);
}

/* A nested file that is no sound archive is just a file: only the limits count against it. */
static bool read_nested_jar(catalog *bots, const package_file *file, jar_tally *tally,
                            failure *why) {
    if (read_one_jar(bots, file->content, tally, why) || why->kind != FAILURE_TOO_LARGE) {
        return true;
    }
    failure_prefix(why, "%s", file->path);
    return false;
}

bool catalog_read_jar(catalog *bots, bytes jar, jar_tally *tally, failure *why) {
    int nested = 0;
    bool done = read_one_jar(bots, jar, tally, why);
    for (size_t home = 0; done && home < bots->class_paths.count; home++) {
        file_set files = bots->class_paths.items[home].files; /* the list moves as it grows */
        for (size_t i = 0; done && i < files.count; i++) {
            const char *path = files.items[i].path;
            if (jar_path_is_data(path) ||
                !(text_has_extension(path, ".jar") || text_has_extension(path, ".zip"))) {
                continue;
            }
            done = catalog_check_nesting(++nested, why) &&
                   read_nested_jar(bots, &files.items[i], tally, why);
        }
    }
    return done;
}

void catalog_free(catalog *bots) {
    for (size_t i = 0; i < bots->entries.count; i++) {
        free(bots->entries.items[i].name);
        free(bots->entries.items[i].stem);
        properties_free(&bots->entries.items[i].description);
    }
    for (size_t i = 0; i < bots->class_paths.count; i++) {
        class_path_free(&bots->class_paths.items[i]);
    }
    free(bots->entries.items);
    free(bots->class_paths.items);
    *bots = (catalog){0};
}

bot_reference bot_reference_parse(char *text) {
    bool loose = strchr(text, '*') != NULL;
    size_t name_length = strcspn(text, "* \t");
    char *version = text + name_length + strspn(text + name_length, "* \t");
    text[name_length] = '\0';
    size_t length = strlen(version);
    if (length > 0 && version[length - 1] == '*') {
        version[--length] = '\0';
    }
    if (version[0] == '[' && version[length - 1] == ']') {
        version[length - 1] = '\0';
        version++;
    }
    return (bot_reference){text, version, loose};
}

/* As in Robocode: the team's own jar whatever the version, then another, best of that version. */
static const catalog_entry *find_member(const catalog *bots, const catalog_entry *team,
                                        bot_reference member) {
    const catalog_entry *found = NULL;
    for (size_t i = 0; i < bots->entries.count; i++) {
        const catalog_entry *entry = &bots->entries.items[i];
        if (entry->kind != PACKAGE_ROBOT || !text_equal(entry->name, member.name)) {
            continue;
        }
        if (entry->home == team->home) {
            return entry;
        }
        if (found == NULL || text_equal(entry->version, member.version)) {
            found = entry;
        }
    }
    return found;
}

static team_roster parse_roster(const properties *description) {
    team_roster roster = {.text = text_copy(properties_get(description, "team.members"))};
    char *rest = roster.text;
    char *item = properties_next_item(&rest);
    for (; item != NULL && roster.count < MAX_SEATS; item = properties_next_item(&rest)) {
        roster.references[roster.count++] = bot_reference_parse(item);
    }
    roster.overflows = item != NULL;
    return roster;
}

team_roster team_roster_read(bytes team_file) {
    properties description;
    failure ignored;
    properties_read(team_file, &description, &ignored);
    team_roster roster = parse_roster(&description);
    properties_free(&description);
    return roster;
}

team_roster catalog_roster(const catalog *bots, const catalog_entry *team) {
    team_roster roster = parse_roster(&team->description);
    for (int i = 0; i < roster.count; i++) {
        roster.robots[i] = find_member(bots, team, roster.references[i]);
    }
    return roster;
}

void catalog_explain_absent_member(const char *team, bot_reference member, failure *why) {
    failure_set_code(why, CODE_MEMBER_MISSING,
                     "the team %s names the member %.200s%s%.80s, which is missing; add that "
                     "robot's source, classes or jar, or correct team.members",
                     team, member.name, member.version[0] == '\0' ? "" : " ", member.version);
}
