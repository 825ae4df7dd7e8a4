/*
 * Decides which robot or team a jar is meant as. Robocode's packager sweeps in the descriptions of
 * base classes and old team files, so many a jar of one robot seems to offer several.
 */
#include "archive/catalog.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* How likely an entry is to be the one meant, least first. */
typedef enum {
    CLAIM_UNDESCRIBED, /* a robot class without a description */
    CLAIM_MINOR,       /* a team's member, a leftover team file, or a nested jar's bot */
    CLAIM_UNPLAYABLE,  /* a description of something that is no robot */
    CLAIM_PLAIN,
    CLAIM_MANIFEST, /* plain, and the one robot that the manifest names */
    CLAIM_FILE_NAME,
} claim;

/* Jars are named "sample.Walls_1.0.jar". */
static bool matches_file_name(const catalog_entry *entry, const char *path) {
    char *expected = text_format("%s_%s.jar", entry->name, entry->version);
    bool matches = text_equal(text_file_name(path), expected);
    free(expected);
    return matches;
}

static claim first_claim(const catalog *bots, const catalog_entry *entry, const char *packaged) {
    const class_path *path = &bots->class_paths.items[entry->home];
    if (!entry->described) {
        return CLAIM_UNDESCRIBED;
    }
    if (entry->home != 0) {
        return CLAIM_MINOR;
    }
    if (entry->kind == PACKAGE_TEAM) {
        return CLAIM_PLAIN;
    }
    const class_file *outline = class_path_find(path, entry->stem);
    if (outline == NULL || !class_path_is_robot(path, (size_t)(outline - path->classes))) {
        return CLAIM_UNPLAYABLE;
    }
    return text_equal(entry->name, packaged) ? CLAIM_MANIFEST : CLAIM_PLAIN;
}

/* A team file is left over if none of its members is here, or it is for other versions of them. */
static bool is_leftover(const team_roster *roster, const catalog_entry *team) {
    for (int i = 0; i < roster->count; i++) {
        if (roster->robots[i] == NULL) {
            continue;
        }
        const char *wanted = roster->references[i].version;
        const char *present = roster->robots[i]->version;
        if (wanted[0] == '\0' || text_equal(wanted, present) ||
            text_equal(team->version, present)) {
            return false;
        }
    }
    return true;
}

/* Either the team gives way to the robots, or its members give way to it. */
static void weigh_team(const catalog *bots, const catalog_entry *team, claim *claims) {
    team_roster roster = catalog_roster(bots, team);
    bool any_robot = false;
    for (size_t i = 0; i < bots->entries.count; i++) {
        any_robot =
            any_robot || (bots->entries.items[i].kind == PACKAGE_ROBOT && claims[i] >= CLAIM_PLAIN);
    }
    if (any_robot && is_leftover(&roster, team)) {
        claims[team - bots->entries.items] = CLAIM_MINOR;
    } else {
        for (int i = 0; i < roster.count; i++) {
            if (roster.robots[i] != NULL && roster.robots[i]->described) {
                claims[roster.robots[i] - bots->entries.items] = CLAIM_MINOR;
            }
        }
    }
    free(roster.text);
}

/* Up to the first blank line. A signed jar's goes on with a section for each file. */
static bytes main_section(bytes manifest) {
    for (size_t at = 1; at < manifest.size; at++) {
        if (manifest.data[at - 1] == '\n' &&
            (manifest.data[at] == '\r' || manifest.data[at] == '\n')) {
            manifest.size = at;
        }
    }
    return manifest;
}

/* A manifest's "Name: value" lines read well enough as properties. */
static char *packaged_robot(const catalog *bots) {
    const package_file *file =
        file_set_find(&bots->class_paths.items[0].files, "META-INF/MANIFEST.MF", "");
    properties manifest = {0};
    failure ignored;
    if (file != NULL) {
        properties_read(main_section(file->content), &manifest, &ignored);
    }
    char *name = text_copy(properties_get(&manifest, "robots"));
    properties_free(&manifest);
    return name;
}

static void weigh_entries(const catalog *bots, const char *file_name, claim *claims) {
    const catalog_entry *entries = bots->entries.items;
    char *packaged = packaged_robot(bots);
    for (size_t i = 0; i < bots->entries.count; i++) {
        claims[i] = first_claim(bots, &entries[i], packaged);
    }
    free(packaged);
    for (size_t i = 0; i < bots->entries.count; i++) {
        if (entries[i].kind == PACKAGE_TEAM && entries[i].home == 0) {
            weigh_team(bots, &entries[i], claims);
        }
    }
    for (size_t i = 0; file_name != NULL && i < bots->entries.count; i++) {
        if (matches_file_name(&entries[i], file_name)) {
            claims[i] = CLAIM_FILE_NAME;
        }
    }
}

/* As many names as a message has room for. The caller frees the text. */
static char *list_names(const catalog *bots) {
    enum { ROOM = 600 };
    buffer names = {0};
    size_t listed = 0;
    for (; listed < bots->entries.count && names.size < ROOM; listed++) {
        buffer_printf(&names, "%s%.200s", listed > 0 ? ", " : "", bots->entries.items[listed].name);
    }
    if (listed < bots->entries.count) {
        buffer_printf(&names, " and %zu more", bots->entries.count - listed);
    }
    return buffer_text(&names);
}

static const catalog_entry *choose_by_name(const catalog *bots, const char *name, failure *why) {
    for (size_t i = 0; i < bots->entries.count; i++) {
        if (text_equal(bots->entries.items[i].name, name)) {
            return &bots->entries.items[i];
        }
    }
    char *names = list_names(bots);
    failure_set(why, FAILURE_INVALID, "there is no robot or team named \"%.100s\", only %s", name,
                names);
    free(names);
    return NULL;
}

static const catalog_entry *choose_by_claim(const catalog *bots, const char *file_name,
                                            failure *why) {
    claim claims[PACKAGE_MAX_BOTS] = {0};
    weigh_entries(bots, file_name, claims);
    size_t best = 0;
    bool tied = false;
    for (size_t i = 1; i < bots->entries.count; i++) {
        tied = claims[i] == claims[best] || (tied && claims[i] < claims[best]);
        best = claims[i] > claims[best] ? i : best;
    }
    if (!tied || claims[best] == CLAIM_UNPLAYABLE) {
        return &bots->entries.items[best];
    }
    char *names = list_names(bots);
    failure_set(
        why, FAILURE_INVALID,
        "there are several robots or teams (%s); name the one you mean, with ?robot=NAME in "
        "an upload or as FILE:NAME to `tankard play`",
        names);
    free(names);
    return NULL;
}

static const package_file *first_with_ending(const class_path *path, const char *ending) {
    for (size_t i = 0; i < path->files.count; i++) {
        if (text_ends_with(path->files.items[i].path, ending)) {
            return &path->files.items[i];
        }
    }
    return NULL;
}

/* Sets the failure for a class that was surely meant as a robot, if there is one. */
static bool explain_near_miss(const class_path *path, failure *why) {
    for (size_t i = 0; i < path->files.count; i++) {
        if (class_path_is_meant_as_robot(path, &path->classes[i])) {
            const char *file = path->files.items[i].path;
            char *stem = text_format("%.*s", (int)(strlen(file) - strlen(".class")), file);
            bool explained = !class_path_check_robot(path, stem, 0, why);
            free(stem);
            return explained;
        }
    }
    return false;
}

static void explain_no_robot(const class_path *path, failure *why) {
    const package_file *source = first_with_ending(path, ".java");
    if (explain_near_miss(path, why)) {
        return;
    }
    if (first_with_ending(path, ".class") != NULL) {
        failure_set(why, FAILURE_INVALID,
                    "there is no robot: none of the classes extends a class such as robocode.Robot "
                    "or robocode.AdvancedRobot");
    } else if (source != NULL) {
        failure_set(why, FAILURE_INVALID,
                    "there is no robot, only source code such as %s; compile it first",
                    source->path);
    } else {
        failure_set(why, FAILURE_INVALID,
                    "there is no robot, nor any Java class file; package the robot with "
                    "Robocode (Robot > Package robot or team)");
    }
}

const catalog_entry *catalog_choose(const catalog *bots, const package_options *options,
                                    failure *why) {
    if (bots->entries.count == 0) {
        explain_no_robot(&bots->class_paths.items[0], why);
        return NULL;
    }
    return options->robot != NULL ? choose_by_name(bots, options->robot, why)
                                  : choose_by_claim(bots, options->file_name, why);
}
