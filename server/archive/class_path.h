/* The classes of one jar or folder: which of them are robots, and whether those would load. */
#pragma once

#include "archive/class_file.h"
#include "archive/jar.h"

typedef struct {
    file_set files;      /* sorted */
    class_file *classes; /* one for each file; its name is NULL unless the file is a sound class */
} class_path;

/*
 * Takes over a sorted set of files, and adds their classes' mentions to the count. Once that is
 * past PACKAGE_MAX_MENTIONS it reads no more of them.
 */
class_path class_path_of(file_set files, size_t *mention_count);
bool class_path_check_mentions(size_t mention_count, failure *why);
void class_path_free(class_path *path);

/* The class in the file NAME.class, such as "sample/Walls"; NULL if that is absent or damaged. */
const class_file *class_path_find(const class_path *path, const char *name);

size_t class_path_code_size(const class_path *path);

/* What a class inherits from the Robocode API. */
typedef struct {
    bool robot;
    robot_traits traits;
    const char *absent_superclass; /* where the trail ended, if that was in no known class */
} class_ancestry;

class_ancestry class_path_ancestry(const class_path *path, const class_file *outline);

/* Whether the file at `index` is a top-level robot class, in its place, that can be created. */
bool class_path_is_robot(const class_path *path, size_t index);

/* Whether it is a concrete robot, or could be one if its own package's superclass were there. */
bool class_path_is_meant_as_robot(const class_path *path, const class_file *outline);

/* Sets, in an array of one flag for each file, the class NAME and all that it leads to. */
void class_path_mark_needed(const class_path *path, const char *name, bool *needed);

/* Tells the author why the class NAME cannot play, if it cannot. Release 0 admits any Java. */
bool class_path_check_robot(const class_path *path, const char *name, int java_release,
                            failure *why);

/* Whether it is in one of Robocode's own packages. */
bool class_name_is_engines(const char *name);

/* Whether it is one of the API's robot classes or interfaces, with or without its package. */
bool class_name_is_robot_type(const char *name);

/* Both return a new string: "sample.Walls" for "sample/Walls", and the reverse. */
char *class_name_dotted(const char *name);
char *class_name_slashed(const char *name);
