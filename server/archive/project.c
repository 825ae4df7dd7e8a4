#include "archive/project.h"

#include <stdlib.h>
#include <string.h>

#include "archive/project_files.h"
#include "base/encoding.h"
#include "base/text.h"

/* The part of `folder` above the package. If it does not end in the package, all of it. */
static char *root_above(const char *folder, const char *package) {
    size_t cut = text_ends_with_path(folder, package) ? strlen(package) : 0;
    return text_format("%.*s", (int)(strlen(folder) - cut), folder);
}

/* Java wants a file named after its public type. */
static char *stem_of_source(const java_source *outline, const char *path) {
    for (size_t i = 0; i < outline->types.count; i++) {
        if (outline->types.items[i].is_public || i + 1 == outline->types.count) {
            return text_format("%s%s", outline->package, outline->types.items[i].name);
        }
    }
    const char *name = text_file_name(path);
    return text_format("%s%.*s", outline->package, (int)strcspn(name, "."), name);
}

static bool add_source(project *self, const package_file *file, size_t *total_size, failure *why) {
    *total_size += file->content.size;
    if (file->content.size > PROJECT_MAX_SOURCE_FILE_BYTES ||
        *total_size > PROJECT_MAX_SOURCE_BYTES) {
        return FAIL(why, FAILURE_TOO_LARGE,
                    "%s passes the limit on Java source, which is %d MiB a file and %d MiB in all",
                    file->path, PROJECT_MAX_SOURCE_FILE_BYTES >> 20,
                    PROJECT_MAX_SOURCE_BYTES >> 20);
    }
    project_source source = {.file = file};
    encoding_to_utf8(file->content, &source.text);
    source.outline = java_source_read(buffer_text(&source.text));
    source.stem = stem_of_source(&source.outline, file->path);
    char *folder = text_folder(file->path);
    source.root = root_above(folder, source.outline.package);
    source.is_in_place = text_ends_with_path(folder, source.outline.package);
    free(folder);
    LIST_ADD(&self->sources, source);
    return true;
}

/* Takes over the name. */
static bool add_class(project *self, project_class class, failure *why) {
    bool is_loose = class.library == NULL || class.library->jar == NULL;
    char *proper =
        text_format("%s%s", text_file_name(class.name), class.source ? ".java" : ".class");
    class.is_misnamed = is_loose && !text_equal(text_file_name(class.file->path), proper);
    free(proper);
    LIST_ADD(&self->classes, class);
    return self->classes.count <= PROJECT_MAX_CLASSES ||
           FAIL(why, FAILURE_TOO_LARGE,
                "there are more than the limit of %d classes, with those of the libraries; leave "
                "out what the robot does not need",
                PROJECT_MAX_CLASSES);
}

static bool add_declared_classes(project *self, project_source *source, failure *why) {
    bool done = true;
    for (size_t i = 0; done && i < source->outline.types.count; i++) {
        const java_type *type = &source->outline.types.items[i];
        char *name = text_format("%s%s", source->outline.package, type->name);
        done = add_class(self, (project_class){name, source->file, source, .type = type}, why);
    }
    return done;
}

static project_library *add_library(project *self, failure *why) {
    if (self->library_count == PROJECT_MAX_CLASS_PATHS) {
        failure_set(why, FAILURE_TOO_LARGE,
                    "there are more than the limit of %d libraries and folders of classes; leave "
                    "out what the robot does not need",
                    PROJECT_MAX_CLASS_PATHS);
        return NULL;
    }
    return &self->libraries[self->library_count++];
}

static project_library *find_class_folder(project *self, const char *path, const char *class_name,
                                          failure *why) {
    char *folder = text_folder(path);
    char *package = text_folder(class_name);
    char *root = root_above(folder, package);
    project_library *found = NULL;
    for (size_t i = 0; i < self->library_count; i++) {
        project_library *each = &self->libraries[i];
        found = each->jar == NULL && text_equal(each->root, root) ? each : found;
    }
    if (found == NULL && (found = add_library(self, why)) != NULL) {
        found->root = text_copy(root);
        found->package = text_copy(text_ends_with_path(folder, package) ? "" : package);
    }
    free(root);
    free(package);
    free(folder);
    return found;
}

/* A damaged one is passed over. If the robot needs it, that shows when its jar is checked. */
static bool add_class_file(project *self, const package_file *file, failure *why) {
    class_file outline;
    if (!class_file_read(file->content, &outline)) {
        return true;
    }
    char *proper = text_format("%s.class", outline.name);
    bool done = true;
    if (jar_path_is_safe(proper)) {
        project_library *folder = find_class_folder(self, file->path, outline.name, why);
        done =
            folder != NULL &&
            add_class(self, (project_class){text_copy(outline.name), file, .library = folder}, why);
    }
    free(proper);
    class_file_free(&outline);
    return done;
}

static bool holds_the_engine(const file_set *names) {
    bool found = false;
    for (size_t i = 0; i < names->count; i++) {
        found = found || (class_name_is_engines(names->items[i].path) &&
                          text_ends_with(names->items[i].path, ".class"));
    }
    return found;
}

/* Only its list of files is read for now. What cannot be listed is no library of ours. */
static bool add_jar(project *self, const package_file *jar, failure *why) {
    file_set names = {0};
    jar_tally tally = {.lists_only = true};
    failure ignored;
    bool is_library =
        jar_unpack(jar->content, &tally, &names, &ignored) && !holds_the_engine(&names);
    project_library *library = add_library(self, why);
    self->listed_count += tally.entries;
    bool done = library != NULL &&
                (self->listed_count <= PROJECT_MAX_CLASSES ||
                 FAIL(why, FAILURE_TOO_LARGE,
                      "the libraries have more than the limit of %d files; leave out what the "
                      "robot does not need",
                      PROJECT_MAX_CLASSES));
    if (done) {
        library->jar = jar;
    }
    for (size_t i = 0; done && is_library && i < names.count; i++) {
        const char *path = names.items[i].path;
        if (text_ends_with(path, ".class") && !text_starts_with(path, "META-INF/")) {
            done = add_class(self, (project_class){text_stem(path), jar, .library = library}, why);
        }
    }
    file_set_free(&names);
    return done;
}

static int compare_classes(const void *a, const void *b) {
    const project_class *one = a;
    const project_class *other = b;
    int order = strcmp(text_file_name(one->name), text_file_name(other->name));
    order = order != 0 ? order : strcmp(one->name, other->name);
    return order != 0 ? order : strcmp(one->file->path, other->file->path);
}

static bool add_loose_files(project *self, failure *why) {
    size_t source_size = 0;
    bool done = true;
    for (size_t i = 0; done && i < self->files->count; i++) {
        const package_file *file = &self->files->items[i];
        if (!jar_path_is_data(file->path) && text_has_extension(file->path, ".java")) {
            done = add_source(self, file, &source_size, why);
        } else if (!jar_path_is_data(file->path) && text_ends_with(file->path, ".class")) {
            done = add_class_file(self, file, why);
        }
    }
    for (size_t i = 0; done && i < self->sources.count; i++) {
        done = add_declared_classes(self, &self->sources.items[i], why);
    }
    return done;
}

static bool add_jars(project *self, failure *why) {
    bool may_be_needed = self->classes.count > 0;
    bool done = true;
    for (size_t i = 0; may_be_needed && done && i < self->files->count; i++) {
        const package_file *file = &self->files->items[i];
        if (text_has_extension(file->path, ".jar") && !jar_path_is_data(file->path) &&
            !project_path_is_packaged_bot(file->path)) {
            done = add_jar(self, file, why);
        }
    }
    return done;
}

static void list_packages(project *self) {
    for (size_t i = 0; i < self->classes.count; i++) {
        text_list_add(&self->packages, text_folder(self->classes.items[i].name));
    }
    for (size_t i = 0; i < self->sources.count; i++) {
        text_list_add(&self->packages, text_copy(self->sources.items[i].outline.package));
    }
    text_list_sort_unique(&self->packages);
}

project *project_open(const file_set *files, failure *why) {
    project *self = memory_new(1, sizeof *self);
    self->files = files;
    if (!add_loose_files(self, why) || !add_jars(self, why)) {
        project_close(self);
        return NULL;
    }
    if (self->classes.count > 0) {
        qsort(self->classes.items, self->classes.count, sizeof *self->classes.items,
              compare_classes);
    }
    list_packages(self);
    return self;
}

void project_close(project *self) {
    if (self == NULL) {
        return;
    }
    for (size_t i = 0; i < self->sources.count; i++) {
        project_source *source = &self->sources.items[i];
        buffer_free(&source->text);
        java_source_free(&source->outline);
        free(source->stem);
        free(source->root);
    }
    for (size_t i = 0; i < self->library_count; i++) {
        free(self->libraries[i].root);
        free(self->libraries[i].package);
        class_path_free(&self->libraries[i].classes);
    }
    for (size_t i = 0; i < self->classes.count; i++) {
        free(self->classes.items[i].name);
    }
    text_list_free(&self->packages);
    free(self->sources.items);
    free(self->classes.items);
    free(self);
}

const project_class *project_classes_called(const project *self, const char *simple_name,
                                            size_t *count) {
    const project_class *classes = self->classes.items;
    size_t first = 0;
    for (size_t end = self->classes.count; first < end;) {
        size_t middle = (first + end) / 2;
        if (strcmp(text_file_name(classes[middle].name), simple_name) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    for (*count = 0; first + *count < self->classes.count &&
                     text_equal(text_file_name(classes[first + *count].name), simple_name);) {
        ++*count;
    }
    return *count > 0 ? &classes[first] : NULL;
}

/* How many folders two paths have in common, from the top. */
static int shared_folders(const char *one, const char *other) {
    int count = 0;
    for (; *one != '\0' && *one == *other; one++, other++) {
        count += *one == '/';
    }
    return count;
}

static int merit_of(const project_class *class, const char *near, bool wants_source) {
    enum { FORM_WEIGHT = 4 * PACKAGE_MAX_PATH_BYTES };
    bool is_loose = class->source != NULL || class->library->jar == NULL;
    int form = (class->source != NULL) == wants_source ? 2 + is_loose : is_loose;
    return form * FORM_WEIGHT + 2 * shared_folders(class->file->path, near) + !class->is_misnamed;
}

const project_class *project_find(const project *self, const char *name, const char *near,
                                  bool wants_source) {
    size_t count = 0;
    const project_class *called = project_classes_called(self, text_file_name(name), &count);
    const project_class *best = NULL;
    for (size_t i = 0; i < count; i++) {
        if (text_equal(called[i].name, name) &&
            (best == NULL ||
             merit_of(&called[i], near, wants_source) > merit_of(best, near, wants_source))) {
            best = &called[i];
        }
    }
    return best;
}

/* Each class goes where its name says. Of two with one name, the misnamed file is the stray. */
static void gather_class_folder(const project *self, const project_library *folder,
                                file_set *files) {
    for (int takes_misnamed = 0; takes_misnamed <= 1; takes_misnamed++) {
        for (size_t i = 0; i < self->classes.count; i++) {
            const project_class *class = &self->classes.items[i];
            if (class->library == folder && class->is_misnamed == takes_misnamed) {
                char *path = text_format("%s.class", class->name);
                file_set_add(files, path, class->file->content);
                free(path);
            }
        }
    }
    file_set_sort_unique(files);
}

bool project_open_library(project *self, project_library *library, failure *why) {
    if (library->is_open) {
        return true;
    }
    file_set files = {0};
    if (library->jar == NULL) {
        gather_class_folder(self, library, &files);
    } else if (!jar_unpack(library->jar->content, &self->tally, &files, why)) {
        failure_prefix(why, "%s", library->jar->path);
        file_set_free(&files);
        return false;
    }
    library->classes = class_path_of(files, &self->mention_count);
    library->is_open = true;
    return class_path_check_mentions(self->mention_count, why);
}

/* The class that a name stands for where it is written: as imported, or else in any package. */
static const project_class *resolve(const project *self, const project_source *user,
                                    const char *name) {
    const char *near = user->file->path;
    if (strchr(name, '/') != NULL) {
        return project_find(self, name, near, true);
    }
    char *own = text_format("%s%s", user->outline.package, name);
    const project_class *found = project_find(self, own, near, true);
    free(own);
    size_t count = 0;
    const project_class *called = project_classes_called(self, name, &count);
    for (size_t i = 0; found == NULL && i < count; i++) {
        if (java_source_may_see(&user->outline, called[i].name)) {
            found = project_find(self, called[i].name, near, true);
        }
    }
    return found;
}

static robot_descent descent_within(project *self, const project_class *class, int *steps_left);

// NOLINTNEXTLINE(misc-no-recursion): steps_left bounds it
static robot_descent descent_through(project *self, const project_source *user, const char *written,
                                     int *steps_left) {
    const char *import = java_source_find_import(&user->outline, written);
    const char *name = import == NULL ? written : import;
    const project_class *parent = resolve(self, user, name);
    if (parent != NULL && !class_name_is_engines(parent->name)) {
        return descent_within(self, parent, steps_left);
    }
    if (class_name_is_robot_type(name)) {
        return DESCENT_ROBOT;
    }
    const char *simple_name = text_file_name(name);
    bool is_foreign = strchr(name, '/') != strrchr(name, '/'); /* "robocode/" has one slash */
    bool looks_like_one = strcasestr(simple_name, "rob") != NULL && !is_foreign;
    return looks_like_one ? DESCENT_MISSPELLED : DESCENT_NONE;
}

// NOLINTNEXTLINE(misc-no-recursion): steps_left bounds it
static robot_descent descent_within(project *self, const project_class *class, int *steps_left) {
    if (class->source == NULL) {
        failure ignored; /* it comes up again if the robot needs that library */
        const class_path *path = &class->library->classes;
        const class_file *outline = project_open_library(self, class->library, &ignored)
                                        ? class_path_find(path, class->name)
                                        : NULL;
        return outline != NULL && class_path_ancestry(path, outline).robot ? DESCENT_ROBOT
                                                                           : DESCENT_NONE;
    }
    robot_descent best = DESCENT_NONE;
    const text_list *parents = &class->type->parents;
    for (size_t i = 0; i < parents->count && --*steps_left > 0; i++) {
        robot_descent found = descent_through(self, class->source, parents->items[i], steps_left);
        best = found > best ? found : best;
    }
    return best;
}

robot_descent project_descent(project *self, const project_class *class) {
    int steps_left = 32; /* which also ends the walk round a circular hierarchy */
    return descent_within(self, class, &steps_left);
}

static bool has_code_at(const project *self, const char *stem) {
    return file_set_find(self->files, stem, ".java") != NULL ||
           file_set_find(self->files, stem, ".class") != NULL;
}

/* One that lies beside another copy of the robot belongs to that copy. */
char *project_find_companion(const project *self, const project_class *robot, const char *ending) {
    char *folder = text_folder(robot->file->path);
    char *beside = text_format("%s%s%s", folder, text_file_name(robot->name), ending);
    char *in_package = text_format("%s%s", robot->name, ending);
    char *best = NULL;
    for (size_t i = 0; i < self->files->count && (best == NULL || !text_equal(best, beside)); i++) {
        const char *path = self->files->items[i].path;
        const char *end = strstr(path, text_file_name(robot->name));
        end = end == NULL ? NULL : strstr(end, ending);
        if (end == NULL) {
            continue;
        }
        char *stem = text_format("%.*s", (int)(end - path), path);
        char *found = text_format("%s%s", stem, ending);
        bool is_better =
            text_starts_with(path, beside) ||
            (text_ends_with_path(found, in_package) && !has_code_at(self, stem) &&
             (best == NULL || shared_folders(found, beside) > shared_folders(best, beside)));
        if (is_better && (text_ends_with(ending, "/") || text_equal(found, path))) {
            free(best);
            best = text_copy(text_starts_with(path, beside) ? beside : found);
        }
        free(found);
        free(stem);
    }
    free(in_package);
    free(beside);
    free(folder);
    return best;
}

char *project_resource_root(const project_source *source) {
    int length = (int)(strlen(source->root) - strlen("java/"));
    return text_ends_with_path(source->root, "java/")
               ? text_format("%.*sresources/", length, source->root)
               : NULL;
}
