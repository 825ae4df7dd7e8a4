/*
 * The classes of a project, wherever they lie: in source files, in folders of class files, or in
 * libraries. Each is known by the name that it declares, and never by its path.
 */
#pragma once

#include "archive/class_path.h"
#include "archive/java_source.h"

enum {
    PROJECT_MAX_SOURCE_FILE_BYTES = 2 * 1024 * 1024,
    PROJECT_MAX_SOURCE_BYTES = 16 * 1024 * 1024,
    PROJECT_MAX_CLASS_PATHS = 256,
    PROJECT_MAX_CLASSES = 100000,
};

typedef struct {
    const package_file *file;
    buffer text; /* in UTF-8 */
    java_source outline;
    char *stem; /* where it belongs, such as "school/Pacer" */
    char *root; /* the folder above its package's; or its own, if it lies elsewhere */
    bool is_in_place;
} project_source;

/* A library jar, or the class files below one folder. */
typedef struct {
    const package_file *jar; /* or NULL */
    char *root;              /* of a folder */
    char *package;           /* that the folder itself stands for; mostly "" */
    class_path classes;      /* once it is open */
    bool is_open;
} project_library;

typedef struct {
    char *name;               /* such as "school/Pacer" */
    const package_file *file; /* that declares it: its source, its class file or its jar */
    project_source *source;   /* with `type`; or else `library` is set */
    const java_type *type;
    project_library *library;
    bool is_misnamed; /* its file is, as in "Pacer (1).class" */
} project_class;

typedef struct {
    const file_set *files;
    LIST(project_source) sources;
    size_t library_count;
    project_library libraries[PROJECT_MAX_CLASS_PATHS];
    LIST(project_class) classes; /* sorted by simple name, and then by name */
    text_list packages;          /* of all its classes and source files, sorted */
    jar_tally tally;             /* of the libraries that have been opened */
    size_t mention_count, listed_count;
} project;

/* Borrows the files, which are sorted. Returns NULL if they are past a limit. */
project *project_open(const file_set *files, failure *why);
void project_close(project *self);

/* The classes with this simple name, which stand together. Returns the first, or NULL. */
const project_class *project_classes_called(const project *self, const char *simple_name,
                                            size_t *count);

/*
 * The class that a robot at the path `near` would get under that name, or NULL. Source comes before
 * class files, unless `wants_source` is false, and then whatever lies nearer.
 */
const project_class *project_find(const project *self, const char *name, const char *near,
                                  bool wants_source);

/* Unpacks and reads it, if that has not been done. */
bool project_open_library(project *self, project_library *library, failure *why);

typedef enum { DESCENT_NONE, DESCENT_MISSPELLED, DESCENT_ROBOT } robot_descent;

/* Whether a class extends a robot class, or at least something unknown that looks like one. */
robot_descent project_descent(project *self, const project_class *class);

/*
 * The path that a robot's "NAME.properties" or "NAME.data/" has, by that ending: beside the robot,
 * or in a folder of resources. A new string, or NULL.
 */
char *project_find_companion(const project *self, const project_class *robot, const char *ending);

/* The "resources/" beside a root such as Maven's "src/main/java/". A new string, or NULL. */
char *project_resource_root(const project_source *source);
