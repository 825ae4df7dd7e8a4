/* Finds what a jar offers. choice.c picks among that. */
#include "archive/catalog.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* Robocode does not look for robots among a robot's data files. */
static bool is_data(const char *path) {
    return strstr(path, ".data/") != NULL;
}

static char *stem_of(const char *path) {
    return text_format("%.*s", (int)(strrchr(path, '.') - path), path);
}

/* `description` is the entry's .properties or .team file, if it has one. */
static bool add_entry(catalog *bots, package_kind kind, size_t home, const char *stem,
                      const package_file *description, failure *why) {
    if (bots->entries.count == PACKAGE_MAX_BOTS) {
        return FAIL(why, FAILURE_TOO_LARGE,
                    "there are more than the limit of %d robots and teams; package one by itself",
                    PACKAGE_MAX_BOTS);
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
 * Libraries keep .properties files beside their classes too, but without a robot's keys. Telling
 * them apart only makes for a better message, which is not worth reading thousands.
 */
static bool describes_robot(catalog *bots, const package_file *file) {
    enum { MAX_STRAY_BYTES = 1024 * 1024 };
    if (file->content.size > MAX_STRAY_BYTES - bots->stray_bytes) {
        return false;
    }
    bots->stray_bytes += file->content.size;
    properties entries;
    failure ignored;
    bool found = false;
    properties_read(file->content, &entries, &ignored);
    for (size_t i = 0; i < entries.count; i++) {
        found = found || text_starts_with(entries.items[i].key, "robot.");
    }
    properties_free(&entries);
    return found;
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
    char *stem = stem_of(file->path);
    const class_file *outline = class_path_find(path, stem);
    bool entered = outline != NULL && class_path_is_robot(path, (size_t)(outline - path->classes));
    bool done = true;
    if (is_team || (!entered && describes_robot(bots, file))) {
        done = add_entry(bots, is_team ? PACKAGE_TEAM : PACKAGE_ROBOT, home, stem, file, why);
    }
    free(stem);
    return done;
}

bool catalog_read_files(catalog *bots, file_set files, failure *why) {
    size_t home = bots->class_paths.count;
    LIST_ADD(&bots->class_paths, class_path_of(files, &bots->mention_count));
    if (bots->mention_count > PACKAGE_MAX_MENTIONS) {
        return FAIL(
            why, FAILURE_TOO_LARGE,
            "the classes name other classes more than the limit of %d times; leave out what "
            "the robot does not need",
            PACKAGE_MAX_MENTIONS);
    }
    for (size_t i = 0; i < files.count; i++) {
        if (!is_data(files.items[i].path) && !add_file(bots, home, i, why)) {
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

bool catalog_read_jar(catalog *bots, bytes jar, failure *why) {
    jar_tally tally = {0};
    int nested = 0;
    bool done = read_one_jar(bots, jar, &tally, why);
    for (size_t home = 0; done && home < bots->class_paths.count; home++) {
        file_set files = bots->class_paths.items[home].files; /* the list moves as it grows */
        for (size_t i = 0; done && i < files.count; i++) {
            const char *path = files.items[i].path;
            if (is_data(path) ||
                !(text_has_extension(path, ".jar") || text_has_extension(path, ".zip"))) {
                continue;
            }
            done = ++nested <= PACKAGE_MAX_NESTED_JARS
                       ? read_nested_jar(bots, &files.items[i], &tally, why)
                       : FAIL(why, FAILURE_TOO_LARGE,
                              "the jar has more than the limit of %d jars nested in it",
                              PACKAGE_MAX_NESTED_JARS);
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

team_roster catalog_roster(const catalog *bots, const catalog_entry *team) {
    team_roster roster = {.text = text_copy(properties_get(&team->description, "team.members"))};
    char *rest = roster.text;
    char *item = properties_next_item(&rest);
    for (; item != NULL && roster.count < MAX_SEATS; item = properties_next_item(&rest)) {
        roster.references[roster.count] = bot_reference_parse(item);
        roster.robots[roster.count] = find_member(bots, team, roster.references[roster.count]);
        roster.count++;
    }
    roster.overflows = item != NULL;
    return roster;
}
