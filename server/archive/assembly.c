#include "archive/assembly.h"

#include <stdlib.h>
#include <string.h>

#include "archive/properties.h"
#include "base/text.h"

typedef struct {
    project *from;
    const project_class *robot;
    file_set *files;
    bool *has_source, *has_class; /* by their places in the project's lists */
    bool has_library[PROJECT_MAX_CLASS_PATHS];
    LIST(const project_class *) pending;
} gathering;

static void add_file(file_set *files, const char *folder, const char *stem, const char *ending,
                     bytes content) {
    char *path = text_format("%s%s%s", folder, stem, ending);
    file_set_add(files, path, content);
    free(path);
}

static bool is_code(const char *path) {
    static const char *const EXTENSIONS[] = {".java", ".class", ".jar", ".zip", ".team"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        found = found || text_has_extension(path, EXTENSIONS[i]);
    }
    return found;
}

/* The robot's own description and data are added apart, and other robots' stay behind. */
static bool is_resource(const package_file *file, const char *path_in_jar) {
    return !is_code(file->path) && !jar_path_is_data(file->path) &&
           !text_starts_with(path_in_jar, "META-INF/") && !properties_describe_robot(file);
}

/* Those below `folder`, which has the path `in_jar` there. */
static void add_resources(const file_set *from, const char *folder, const char *in_jar,
                          file_set *files) {
    for (size_t i = file_set_seek(from, folder);
         i < from->count && text_starts_with(from->items[i].path, folder); i++) {
        const char *rest = from->items[i].path + strlen(folder);
        if (is_resource(&from->items[i], rest)) {
            add_file(files, ASSEMBLY_RESOURCES, in_jar, rest, from->items[i].content);
        }
    }
}

static void want(gathering *self, const project_class *class) {
    size_t place = class == NULL ? 0 : (size_t)(class - self->from->classes.items);
    if (class != NULL && !self->has_class[place] && !class_name_is_engines(class->name)) {
        self->has_class[place] = true;
        // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
        LIST_ADD(&self->pending, class);
    }
}

/* Any word may name a class. The compiler then reads only the files that it really needs. */
static void want_classes_called(gathering *self, const project_source *user, const char *word) {
    size_t count = 0;
    const project_class *called = project_classes_called(self->from, word, &count);
    for (size_t i = 0; i < count; i++) {
        bool is_repeat = i > 0 && text_equal(called[i].name, called[i - 1].name);
        if (!is_repeat && !self->has_class[&called[i] - self->from->classes.items] &&
            !text_equal(called[i].name, self->robot->name) &&
            java_source_may_see(&user->outline, called[i].name)) {
            want(self, project_find(self->from, called[i].name, self->robot->file->path, true));
        }
    }
}

/* A package that is imported whole must exist, even if none of its classes is needed. */
static void keep_imported_packages(const gathering *self, const java_source *outline) {
    for (size_t i = 0; i < outline->imports.count; i++) {
        const char *package = outline->imports.items[i];
        if (text_ends_with(package, "/") && text_list_has(&self->from->packages, package) &&
            !class_name_is_engines(package)) {
            char *name = class_name_dotted(package);
            char *text = text_format("package %.*s;\n", (int)strlen(name) - 1, name);
            add_file(self->files, ASSEMBLY_SOURCES, package, "package-info.java",
                     bytes_of_text(text));
            free(text);
            free(name);
        }
    }
}

static void add_source(gathering *self, const project_source *source) {
    bool *has_source = &self->has_source[source - self->from->sources.items];
    if (*has_source) {
        return;
    }
    *has_source = true;
    add_file(self->files, ASSEMBLY_SOURCES, source->stem, ".java", buffer_bytes(&source->text));
    keep_imported_packages(self, &source->outline);
    for (size_t i = 0; i < source->outline.words.count; i++) {
        want_classes_called(self, source, source->outline.words.items[i]);
    }
}

/* An inner class goes with the class around it. */
static bool is_built_anew(const gathering *self, const char *path) {
    char *name = text_stem(path);
    name[strcspn(name, "$")] = '\0';
    const project_class *class = project_find(self->from, name, "", true);
    free(name);
    return self->robot->source != NULL && class != NULL && class->source != NULL;
}

/* All of it, since what a library loads by name cannot be told from its code. */
static bool add_library(gathering *self, project_library *library, failure *why) {
    bool *has_library = &self->has_library[library - self->from->libraries];
    if (*has_library || !project_open_library(self->from, library, why)) {
        return *has_library;
    }
    *has_library = true;
    const class_path *path = &library->classes;
    for (size_t i = 0; i < path->files.count; i++) {
        const package_file *file = &path->files.items[i];
        if (path->classes[i].name == NULL || class_name_is_engines(file->path) ||
            text_starts_with(file->path, "META-INF/") || is_built_anew(self, file->path)) {
            continue;
        }
        add_file(self->files, ASSEMBLY_CLASSES, file->path, "", file->content);
        const class_mentions *references = &path->classes[i].references;
        for (size_t j = 0; j < references->count; j++) {
            const project_class *other = references->items[j].file >= 0
                                             ? NULL
                                             : project_find(self->from, references->items[j].name,
                                                            self->robot->file->path, false);
            want(self, other != NULL && other->source == NULL ? other : NULL);
        }
    }
    if (library->jar != NULL) {
        add_resources(&path->files, "", "", self->files);
    } else {
        add_resources(self->from->files, library->root, library->package, self->files);
    }
    return true;
}

/* The default package is left out, since its folder may be anybody's downloads. */
static void add_resources_of_sources(gathering *self) {
    text_list done = {0};
    for (size_t i = 0; i < self->from->sources.count; i++) {
        const project_source *source = &self->from->sources.items[i];
        const char *package = source->outline.package;
        char *folder = text_folder(source->file->path);
        if (self->has_source[i] && source->is_in_place && package[0] != '\0' &&
            (done.count == 0 || !text_starts_with(folder, done.items[done.count - 1]))) {
            add_resources(self->from->files, folder, package, self->files);
            text_list_add(&done, text_copy(folder));
        }
        free(folder);
    }
    text_list_free(&done);
    char *root = self->robot->source == NULL ? NULL : project_resource_root(self->robot->source);
    if (root != NULL) {
        add_resources(self->from->files, root, "", self->files);
    }
    free(root);
}

static void add_data(const gathering *self) {
    const file_set *from = self->from->files;
    char *folder = project_find_companion(self->from, self->robot, ".data/");
    char *in_jar = text_format("%s.data/", self->robot->name);
    for (size_t i = folder == NULL ? from->count : file_set_seek(from, folder);
         i < from->count && text_starts_with(from->items[i].path, folder); i++) {
        add_file(self->files, ASSEMBLY_RESOURCES, in_jar, from->items[i].path + strlen(folder),
                 from->items[i].content);
    }
    free(in_jar);
    free(folder);
}

/* Robocode needs one, with the right class in it. */
static bool add_description(const gathering *self, failure *why) {
    char *path = project_find_companion(self->from, self->robot, ".properties");
    bytes given =
        path == NULL ? bytes_of_text("") : file_set_find(self->from->files, path, "")->content;
    char *name = class_name_dotted(self->robot->name);
    buffer content = {0};
    bool done = properties_rewrite(given, "robot.classname", name, &content, why);
    if (done) {
        add_file(self->files, ASSEMBLY_RESOURCES, self->robot->name, ".properties",
                 buffer_bytes(&content));
    } else {
        failure_prefix(why, "%s", path);
    }
    buffer_free(&content);
    free(name);
    free(path);
    return done;
}

static bool add_code(gathering *self, const project_class *class, failure *why) {
    if (class->source != NULL) {
        add_source(self, class->source);
    }
    return class->source != NULL || add_library(self, class->library, why);
}

bool assembly_add_robot(project *from, const project_class *robot, file_set *files, failure *why) {
    gathering self = {.from = from,
                      .robot = robot,
                      .files = files,
                      .has_source = memory_new(from->sources.count, sizeof(bool)),
                      .has_class = memory_new(from->classes.count, sizeof(bool))};
    bool done = add_description(&self, why) && add_code(&self, robot, why);
    while (done && self.pending.count > 0) {
        done = add_code(&self, self.pending.items[--self.pending.count], why);
    }
    add_resources_of_sources(&self);
    add_data(&self);
    free(self.pending.items);
    free(self.has_class);
    free(self.has_source);
    return done;
}

bool assembly_add_team_file(const char *name, bytes content, file_set *files, failure *why) {
    char *stem = class_name_slashed(name);
    buffer rewritten = {0};
    bool done = properties_rewrite(content, NULL, NULL, &rewritten, why);
    add_file(files, ASSEMBLY_RESOURCES, stem, ".team", buffer_bytes(&rewritten));
    buffer_free(&rewritten);
    free(stem);
    return done;
}

static bool add_from_base(const file_set *base, const package_file *file, file_set *files,
                          failure *why) {
    const char *path = file->path;
    bool is_team = text_has_extension(path, ".team");
    char *outer = text_stem(path);
    outer[strcspn(outer, "$")] = '\0';
    buffer content = {0};
    bool done = true;
    if (jar_path_is_data(path) || is_resource(file, path)) {
        add_file(files, ASSEMBLY_RESOURCES, path, "", file->content);
    } else if (is_team || properties_describe_robot(file)) {
        done = properties_rewrite(file->content, is_team ? "team.version" : "robot.version", NULL,
                                  &content, why);
        add_file(files, ASSEMBLY_RESOURCES, path, "", buffer_bytes(&content));
    } else if (text_ends_with(path, ".class") && file_set_find(base, outer, ".java") == NULL) {
        add_file(files, ASSEMBLY_CLASSES, path, "", file->content);
    } else if (text_has_extension(path, ".jar")) {
        add_file(files, ASSEMBLY_JARS, path, "", file->content);
    }
    buffer_free(&content);
    free(outer);
    return done;
}

bool assembly_add_base(bytes jar, file_set *files, failure *why) {
    file_set base = {0};
    bool done = jar_unpack(jar, &(jar_tally){0}, &base, why);
    for (size_t i = 0; done && i < base.count; i++) {
        done = add_from_base(&base, &base.items[i], files, why);
    }
    file_set_free(&base);
    return done;
}

bool assembly_has_source(const file_set *files) {
    size_t first = file_set_seek(files, ASSEMBLY_SOURCES);
    return first < files->count && text_starts_with(files->items[first].path, ASSEMBLY_SOURCES);
}

void assembly_flatten(const file_set *files, file_set *jar) {
    for (size_t i = 0; i < files->count; i++) {
        const char *slash = strchr(files->items[i].path, '/');
        if (slash != NULL) {
            file_set_add(jar, slash + 1, files->items[i].content);
        }
    }
    file_set_sort_unique(jar);
}
