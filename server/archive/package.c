#include "archive/package.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "archive/catalog.h"
#include "archive/native_bot.h"
#include "base/text.h"

/* Robocode's own limit on a robot's simple name, and on the first part of its package. */
enum { MAX_NAME_PART = 32 };

/* The public part comes first, so that a pointer to it is a pointer to the whole. */
typedef struct {
    bot_package package;
    catalog bots;
} whole_package;

static size_t count_characters(const char *text, size_t size) {
    size_t count = 0;
    for (size_t i = 0; i < size; i++) {
        count += ((uint8_t)text[i] & 0xC0) != 0x80;
    }
    return count;
}

bool package_check_name(const char *name, bool is_team, failure *why) {
    const char *last_dot = strrchr(name, '.');
    const char *simple = last_dot == NULL ? name : last_dot + 1;
    if (strlen(name) > PACKAGE_MAX_NAME_BYTES || name[strcspn(name, " ,*$")] != '\0') {
        return FAIL(why, FAILURE_INVALID,
                    "\"%.200s\" cannot be a bot's name, which has at most %d bytes and no space, "
                    "comma, * or $; rename it",
                    name, PACKAGE_MAX_NAME_BYTES);
    }
    if (is_team) {
        return true;
    }
    if (strncasecmp(name, "robocode.", strlen("robocode.")) == 0) {
        return FAIL(why, FAILURE_INVALID,
                    "%s is in the package robocode, which belongs to the API; move it to a package "
                    "of your own",
                    name);
    }
    if (count_characters(name, strcspn(name, ".")) > MAX_NAME_PART ||
        count_characters(simple, strlen(simple)) > MAX_NAME_PART) {
        return FAIL(why, FAILURE_INVALID,
                    "the name %s is too long; Robocode allows %d characters for the class, and as "
                    "many for the first part of its package",
                    name, MAX_NAME_PART);
    }
    return true;
}

static bool check_name(const catalog_entry *entry, failure *why) {
    if (entry->kind == PACKAGE_ROBOT && strchr(entry->stem, '.') != NULL) {
        return FAIL(why, FAILURE_INVALID,
                    "%s.class has a dot in its name, so Java cannot load it; compile it again",
                    entry->stem);
    }
    return package_check_name(entry->name, entry->kind == PACKAGE_TEAM, why);
}

static bool check_version(const catalog_entry *entry, failure *why) {
    const char *version = entry->version;
    bool plain = strlen(version) <= PACKAGE_MAX_VERSION_BYTES;
    for (const char *at = version; *at != '\0'; at++) {
        plain = plain && !iscntrl((unsigned char)*at);
    }
    return plain || FAIL(why, FAILURE_INVALID,
                         "the version of %s must be one line of at most %d bytes, such as 1.0",
                         entry->name, PACKAGE_MAX_VERSION_BYTES);
}

static bool add_member(whole_package *whole, const catalog_entry *robot, int java_release,
                       failure *why) {
    const class_path *path = &whole->bots.class_paths.items[robot->home];
    if (!class_path_check_robot(path, robot->stem, java_release, why) || !check_name(robot, why) ||
        !check_version(robot, why)) {
        return false;
    }
    class_ancestry ancestry = class_path_ancestry(path, class_path_find(path, robot->stem));
    whole->package.members[whole->package.member_count++] = (package_member){
        .class_name = text_copy(robot->name),
        .version = text_copy(robot->version),
        .traits = ancestry.traits,
        .file_count = path->files.count,
        .files = path->files.items,
    };
    return true;
}

static bool explain_absent_member(const whole_package *whole, const catalog_entry *team,
                                  bot_reference member, failure *why) {
    const char *name = member.name;
    const class_path *path = &whole->bots.class_paths.items[team->home];
    char *stem = class_name_slashed(name);
    if (file_set_find(&path->files, stem, ".class") != NULL &&
        !class_path_check_robot(path, stem, 0, why)) {
        failure_prefix(why, "member %s of the team %s", name, team->name);
    } else {
        catalog_explain_absent_member(team->name, member, why);
    }
    free(stem);
    return false;
}

static bool add_team(whole_package *whole, const catalog_entry *team, int java_release,
                     failure *why) {
    team_roster roster = catalog_roster(&whole->bots, team);
    bool done = check_name(team, why) && check_version(team, why);
    if (done && (roster.count == 0 || roster.overflows)) {
        done = FAIL(why, FAILURE_INVALID,
                    "%s.team must name from 1 to %d robots, as in team.members=my.Leader,my.Droid",
                    team->stem, MAX_SEATS);
    }
    for (int i = 0; done && i < roster.count; i++) {
        done = roster.robots[i] != NULL
                   ? add_member(whole, roster.robots[i], java_release, why)
                   : explain_absent_member(whole, team, roster.references[i], why);
    }
    free(roster.text);
    return done;
}

static char *copy_detail(const catalog_entry *entry, const char *detail) {
    char *key = text_format("%s.%s", entry->kind == PACKAGE_TEAM ? "team" : "robot", detail);
    char *value = text_copy(properties_get(&entry->description, key));
    free(key);
    return value;
}

static bool fill_package(whole_package *whole, const package_options *options, failure *why) {
    const file_set *files = &whole->bots.class_paths.items[0].files;
    if (whole->bots.entries.count == 0 && native_bot_is_among(files)) {
        return native_bot_read(files, options->robot, &whole->package, why);
    }
    const catalog_entry *entry = catalog_choose(&whole->bots, options, why);
    if (entry == NULL) {
        return false;
    }
    whole->package = (bot_package){
        .kind = entry->kind,
        .is_as_packaged = entry->home == 0 && entry->described,
        .name = text_copy(entry->name),
        .version = text_copy(entry->version),
        .author = copy_detail(entry, "author.name"),
        .description = copy_detail(entry, "description"),
        .webpage = copy_detail(entry, "webpage"),
        .members = memory_new(MAX_SEATS, sizeof(package_member)),
    };
    for (size_t i = 0; i < whole->bots.class_paths.count; i++) {
        whole->package.code_size += (int)class_path_code_size(&whole->bots.class_paths.items[i]);
    }
    return entry->kind == PACKAGE_TEAM ? add_team(whole, entry, options->java_release, why)
                                       : add_member(whole, entry, options->java_release, why);
}

bot_package *package_read(bytes jar, const package_options *options, failure *why) {
    if (jar.size > PACKAGE_MAX_BYTES) {
        failure_set(why, FAILURE_TOO_LARGE, "the jar is larger than the limit of %d MiB",
                    PACKAGE_MAX_BYTES >> 20);
        return NULL;
    }
    whole_package *whole = memory_new(1, sizeof *whole);
    jar_tally own_tally = {0};
    jar_tally *tally = options->tally != NULL ? options->tally : &own_tally;
    if (!catalog_read_jar(&whole->bots, jar, tally, why) || !fill_package(whole, options, why)) {
        package_free(&whole->package);
        return NULL;
    }
    return &whole->package;
}

bot_package *package_of_remote(const char *name, const char *version) {
    whole_package *whole = memory_new(1, sizeof *whole);
    whole->package = (bot_package){.origin = ORIGIN_REMOTE,
                                   .name = text_copy(name),
                                   .version = text_copy(version),
                                   .author = text_copy(""),
                                   .description = text_copy(""),
                                   .webpage = text_copy(""),
                                   .member_count = 1,
                                   .members = memory_new(1, sizeof(package_member))};
    whole->package.members[0] =
        (package_member){.class_name = text_copy(name), .version = text_copy(version)};
    return &whole->package;
}

const char *bot_origin_name(bot_origin origin) {
    static const char *const NAMES[ORIGIN_COUNT] = {"classic", "hosted", "remote", "named"};
    return NAMES[origin];
}

bot_origin bot_origin_named(const char *name) {
    bot_origin origin = ORIGIN_CLASSIC;
    while (origin < ORIGIN_NAMED && !text_equal(name, bot_origin_name(origin))) {
        origin++;
    }
    return origin;
}

const char *bot_runtime_name(bot_runtime runtime) {
    static const char *const NAMES[RUNTIME_COUNT] = {"python", "java"};
    return NAMES[runtime];
}

json_t *bot_runtimes_json(unsigned runtimes) {
    json_t *names = json_array();
    for (bot_runtime each = 0; each < RUNTIME_COUNT; each++) {
        if ((runtimes & 1U << each) != 0) {
            json_array_append_new(names, json_string(bot_runtime_name(each)));
        }
    }
    return names;
}

static void free_start(hosted_start *start) {
    free(start->folder);
    free(start->stem);
    free(start->program);
    free(start->main_class);
    json_decref(start->description);
}

void package_free(bot_package *package) {
    if (package == NULL) {
        return;
    }
    for (int i = 0; i < package->member_count; i++) {
        free(package->members[i].class_name);
        free(package->members[i].version);
        free_start(&package->members[i].start);
    }
    free(package->members);
    free(package->name);
    free(package->version);
    free(package->author);
    free(package->description);
    free(package->webpage);
    whole_package *whole = (whole_package *)package;
    catalog_free(&whole->bots);
    free(whole);
}

const char *package_weight_class(int code_size) {
    if (code_size < 250) {
        return "nano";
    }
    if (code_size < 750) {
        return "micro";
    }
    return code_size < 1500 ? "mini" : "mega";
}
