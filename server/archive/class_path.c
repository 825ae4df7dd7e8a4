#include "archive/class_path.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { IS_ROBOT = 1, IS_ADVANCED = 2, IS_DROID = 4, IS_SENTRY = 8 };

/* The API's own hierarchy, which is the same in every Robocode release that has these types. */
static const struct {
    const char *name;
    unsigned marks;
} API_TYPES[] = {
    {"robocode/Robot", IS_ROBOT},
    {"robocode/JuniorRobot", IS_ROBOT},
    {"robocode/_AdvancedRobot", IS_ROBOT},
    {"robocode/_AdvancedRadiansRobot", IS_ROBOT},
    {"robocode/AdvancedRobot", IS_ROBOT | IS_ADVANCED},
    {"robocode/TeamRobot", IS_ROBOT | IS_ADVANCED},
    {"robocode/RateControlRobot", IS_ROBOT | IS_ADVANCED},
    {"robocode/Droid", IS_DROID},
    {"robocode/BorderSentry", IS_SENTRY},
    {"robocode/robotinterfaces/IBasicRobot", IS_ROBOT},
    {"robocode/robotinterfaces/IInteractiveRobot", IS_ROBOT},
    {"robocode/robotinterfaces/IJuniorRobot", IS_ROBOT},
    {"robocode/robotinterfaces/IPaintRobot", IS_ROBOT},
    {"robocode/robotinterfaces/IAdvancedRobot", IS_ROBOT | IS_ADVANCED},
    {"robocode/robotinterfaces/ITeamRobot", IS_ROBOT | IS_ADVANCED},
};

/* Far more supertypes than any robot has. It also ends the walk round a circular hierarchy. */
enum { MAX_ANCESTORS = 128 };

static char *with_separator(const char *name, char from, char to) {
    char *copy = text_copy(name);
    for (char *at = strchr(copy, from); at != NULL; at = strchr(at, from)) {
        *at = to;
    }
    return copy;
}

char *class_name_dotted(const char *name) {
    return with_separator(name, '/', '.');
}

char *class_name_slashed(const char *name) {
    return with_separator(name, '.', '/');
}

static int find_file(const class_path *path, const char *name) {
    const package_file *file = file_set_find(&path->files, name, ".class");
    return file == NULL ? -1 : (int)(file - path->files.items);
}

/* Once and for all, since a team's members may each lead to every class. */
static size_t resolve(const class_path *path, class_mentions *mentions) {
    for (size_t i = 0; i < mentions->count; i++) {
        mentions->items[i].file = find_file(path, mentions->items[i].name);
    }
    return mentions->count;
}

class_path class_path_of(file_set files, size_t *mention_count) {
    class_path path = {files, memory_new(files.count, sizeof(class_file))};
    for (size_t i = 0; i < files.count && *mention_count <= PACKAGE_MAX_MENTIONS; i++) {
        class_file *outline = &path.classes[i];
        if (text_ends_with(files.items[i].path, ".class") &&
            class_file_read(files.items[i].content, outline)) {
            *mention_count +=
                resolve(&path, &outline->parents) + resolve(&path, &outline->references);
        }
    }
    return path;
}

bool class_path_check_mentions(size_t mention_count, failure *why) {
    return mention_count <= PACKAGE_MAX_MENTIONS ||
           FAIL(why, FAILURE_TOO_LARGE,
                "the classes name other classes more than the limit of %d times; leave out what "
                "the robot does not need",
                PACKAGE_MAX_MENTIONS);
}

void class_path_free(class_path *path) {
    for (size_t i = 0; i < path->files.count; i++) {
        class_file_free(&path->classes[i]);
    }
    free(path->classes);
    file_set_free(&path->files);
}

static const class_file *class_in(const class_path *path, int file) {
    return file >= 0 && path->classes[file].name != NULL ? &path->classes[file] : NULL;
}

const class_file *class_path_find(const class_path *path, const char *name) {
    return class_in(path, find_file(path, name));
}

size_t class_path_code_size(const class_path *path) {
    size_t size = 0;
    for (size_t i = 0; i < path->files.count; i++) {
        size += path->classes[i].code_size;
    }
    return size;
}

/* These come from the machine even if a jar brings its own copy. */
static bool is_provided(const char *name) {
    return text_starts_with(name, "java/") || text_starts_with(name, "javax/") ||
           text_starts_with(name, "robocode/");
}

static unsigned api_marks(const char *name) {
    for (size_t i = 0; i < COUNT_OF(API_TYPES); i++) {
        if (text_equal(name, API_TYPES[i].name)) {
            return API_TYPES[i].marks;
        }
    }
    return 0;
}

bool class_name_is_engines(const char *name) {
    return text_starts_with(name, "robocode/") || text_starts_with(name, "net/sf/robocode/");
}

bool class_name_is_robot_type(const char *name) {
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(API_TYPES); i++) {
        found = found || ((API_TYPES[i].marks & IS_ROBOT) != 0 &&
                          text_ends_with_path(API_TYPES[i].name, name));
    }
    return found;
}

class_ancestry class_path_ancestry(const class_path *path, const class_file *outline) {
    const class_file *pending[MAX_ANCESTORS + 1] = {outline};
    const char *absent = NULL;
    unsigned marks = 0;
    int steps = 0;
    for (int count = 1; count > 0;) {
        const class_mentions *parents = &pending[--count]->parents;
        for (size_t i = 0; i < parents->count && steps < MAX_ANCESTORS; i++, steps++) {
            const char *name = parents->items[i].name;
            const class_file *parent = class_in(path, parents->items[i].file);
            if (is_provided(name)) {
                marks |= api_marks(name);
            } else if (parent != NULL) {
                pending[count++] = parent;
            } else if (i == 0) {
                absent = name;
            }
        }
    }
    return (class_ancestry){
        .robot = (marks & IS_ROBOT) != 0,
        .traits = {.advanced = (marks & IS_ADVANCED) != 0,
                   .droid = (marks & IS_DROID) != 0,
                   .sentry = (marks & IS_SENTRY) != 0},
        .absent_superclass = absent,
    };
}

bool class_path_is_robot(const class_path *path, size_t index) {
    const class_file *outline = &path->classes[index];
    return outline->name != NULL && outline->is_public && !outline->is_abstract &&
           outline->has_constructor && strchr(outline->name, '$') == NULL &&
           class_path_find(path, outline->name) == outline &&
           class_path_ancestry(path, outline).robot;
}

static void mark(class_mention class, bool *needed, class_mentions *pending) {
    if (class.file >= 0 && !needed[class.file] && !is_provided(class.name)) {
        needed[class.file] = true;
        LIST_ADD(pending, class);
    }
}

void class_path_mark_needed(const class_path *path, const char *name, bool *needed) {
    class_mentions pending = {0};
    mark((class_mention){name, find_file(path, name)}, needed, &pending);
    while (pending.count > 0) {
        const class_mentions *references =
            &path->classes[pending.items[--pending.count].file].references;
        for (size_t i = 0; i < references->count; i++) {
            mark(references->items[i], needed, &pending);
        }
    }
    free(pending.items);
}

/* Whether a class is in the robot's package or below it, where no shared library would put it. */
static bool is_robots_own(const char *name, const char *robot) {
    const char *last_slash = strrchr(robot, '/');
    if (last_slash == NULL) {
        return memchr(name, '/', strnlen(name, PACKAGE_MAX_PATH_BYTES)) == NULL;
    }
    return strncmp(name, robot, (size_t)(last_slash - robot) + 1) == 0;
}

bool class_path_is_meant_as_robot(const class_path *path, const class_file *outline) {
    if (outline->name == NULL || outline->is_abstract) {
        return false;
    }
    class_ancestry ancestry = class_path_ancestry(path, outline);
    return ancestry.robot || (ancestry.absent_superclass != NULL &&
                              is_robots_own(ancestry.absent_superclass, outline->name));
}

static bool check_class(const class_path *path, size_t index, int java_release, failure *why) {
    const char *file = path->files.items[index].path;
    const class_file *outline = &path->classes[index];
    if (outline->name == NULL) {
        return FAIL(why, FAILURE_INVALID, "%s is not a valid class file; compile it again", file);
    }
    if (java_release > 0 && outline->java_release > java_release) {
        return FAIL(why, FAILURE_INVALID,
                    "%s is compiled for Java %d, but robots run on Java %d here; compile it with "
                    "`javac --release %d`, or run Tankard on a newer JDK",
                    file, outline->java_release, java_release, java_release);
    }
    return true;
}

static bool check_references(const class_file *outline, const char *robot, failure *why) {
    for (size_t i = 0; i < outline->references.count; i++) {
        const char *name = outline->references.items[i].name;
        if (outline->references.items[i].file < 0 && is_robots_own(name, robot)) {
            return FAIL(why, FAILURE_INVALID,
                        "%s.class is missing, and %s.class needs it; include all the robot's "
                        "classes",
                        name, outline->name);
        }
    }
    return true;
}

/* Classes that the robot never leads to may be in any state: libraries ship many such. */
static bool check_needed_classes(const class_path *path, const char *robot, int java_release,
                                 failure *why) {
    bool *needed = memory_new(path->files.count, sizeof *needed);
    class_path_mark_needed(path, robot, needed);
    bool sound = true;
    for (size_t i = 0; sound && i < path->files.count; i++) {
        sound = !needed[i] || (check_class(path, i, java_release, why) &&
                               check_references(&path->classes[i], robot, why));
    }
    free(needed);
    return sound;
}

static bool check_main_class(const class_path *path, const class_file *outline, failure *why) {
    class_ancestry ancestry = class_path_ancestry(path, outline);
    if (!ancestry.robot && ancestry.absent_superclass != NULL) {
        return FAIL(why, FAILURE_INVALID,
                    "%s.class is missing, and %s.class extends it; include all the robot's classes",
                    ancestry.absent_superclass, outline->name);
    }
    if (!ancestry.robot) {
        return FAIL(why, FAILURE_INVALID,
                    "%s.class is not a robot; it must extend a class such as robocode.Robot or "
                    "robocode.AdvancedRobot",
                    outline->name);
    }
    if (outline->is_abstract || !outline->is_public || !outline->has_constructor) {
        return FAIL(why, FAILURE_INVALID,
                    "%s.class cannot be created; a robot's class must be public and not abstract, "
                    "with a public constructor that takes no arguments",
                    outline->name);
    }
    return true;
}

bool class_path_check_robot(const class_path *path, const char *name, int java_release,
                            failure *why) {
    const package_file *file = file_set_find(&path->files, name, ".class");
    if (file == NULL) {
        return FAIL(why, FAILURE_INVALID,
                    "%s.class is missing; compile the robot, then package it again", name);
    }
    size_t index = (size_t)(file - path->files.items);
    const class_file *outline = &path->classes[index];
    if (!check_class(path, index, java_release, why)) {
        return false;
    }
    if (!text_equal(outline->name, name)) {
        return FAIL(why, FAILURE_INVALID,
                    "%s must be at %s.class, to match its package; make the jar from the folder "
                    "that holds the package",
                    file->path, outline->name);
    }
    return check_needed_classes(path, name, java_release, why) &&
           check_main_class(path, outline, why);
}
