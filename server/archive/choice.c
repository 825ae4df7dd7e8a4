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

static const catalog_entry *choose_by_name(const catalog *bots, const char *wanted, failure *why) {
    for (size_t i = 0; i < bots->entries.count; i++) {
        const catalog_entry *entry = &bots->entries.items[i];
        char *label = text_label(entry->name, entry->version);
        bool fits = text_equal(entry->name, wanted) || text_equal(label, wanted);
        free(label);
        if (fits) {
            return entry;
        }
    }
    failure_set_code(why, CODE_NO_BOT, "there is no robot or team named \"%.100s\"", wanted);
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
    failure_set_code(why, CODE_SEVERAL_BOTS, "there are several robots or teams");
    return NULL;
}

bool catalog_explain_near_miss(const class_path *path, failure *why) {
    for (size_t i = 0; i < path->files.count; i++) {
        if (class_path_is_meant_as_robot(path, &path->classes[i])) {
            char *stem = text_stem(path->files.items[i].path);
            bool explained = !class_path_check_robot(path, stem, 0, why);
            free(stem);
            return explained;
        }
    }
    return false;
}

const catalog_entry *catalog_choose(const catalog *bots, const package_options *options,
                                    failure *why) {
    if (bots->entries.count == 0) {
        failure_set_code(why, CODE_NO_BOT, "there is no robot");
        return NULL;
    }
    return options->robot != NULL ? choose_by_name(bots, options->robot, why)
                                  : choose_by_claim(bots, options->file_name, why);
}
