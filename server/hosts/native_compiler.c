#include "hosts/native_compiler.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "archive/assembly.h"
#include "archive/native_program.h"
#include "base/files.h"
#include "base/json.h"
#include "hosts/native_advice.h"

typedef struct {
    host_supply *supply;
    const atomic_bool *stop;
    json_t *errors;
    project *everything; /* the bot's files, and the runtime's jars */
    file_set built;
} native_build;

static bool add_runtime_jars(const host_supply *supply, file_set *files, failure *why) {
    char *folder = runtime_find(hosts_runtimes_folder(supply), RUNTIME_JAVA, why);
    struct dirent **entries = NULL;
    int count = folder == NULL ? 0 : scandir(folder, &entries, NULL, alphasort);
    bool done = folder != NULL;
    for (int i = 0; i < count; i++) {
        char *path = text_format("%s/%s", folder, entries[i]->d_name);
        char *place = text_format(".runtime/%d.jar", i);
        buffer jar = {0};
        if (done && text_ends_with(path, ".jar")) {
            done = file_read(path, PACKAGE_MAX_UNPACKED_BYTES, &jar, why) ||
                   FAIL(why, FAILURE_SYSTEM, "%s", why->message);
            file_set_add(files, place, buffer_bytes(&jar));
        }
        buffer_free(&jar);
        free(place);
        free(path);
        free(entries[i]);
    }
    free(entries);
    free(folder);
    file_set_sort(files);
    return done;
}

/* The class that is named after the file, or else the first, as Java's own launcher takes it. */
static char *main_class_of(const project_source *source) {
    const java_source *outline = &source->outline;
    char *file_stem = text_stem(text_file_name(source->file->path));
    const char *name = outline->types.count > 0 ? outline->types.items[0].name : file_stem;
    for (size_t i = 0; i < outline->types.count; i++) {
        name = text_equal(outline->types.items[i].name, file_stem) ? file_stem : name;
    }
    char *slashed = text_format("%s%s", outline->package, name);
    char *dotted = class_name_dotted(slashed);
    free(slashed);
    free(file_stem);
    return dotted;
}

/* The bot may ask its class loader for the files that lay among its source. */
static bool add_jar(native_build *self, const char *path, const project_source *source,
                    const file_set *assembly, file_set *classes, failure *why) {
    char *main_class = main_class_of(source);
    char *manifest = text_format("Manifest-Version: 1.0\nMain-Class: %s\n", main_class);
    file_set_add(classes, "META-INF/MANIFEST.MF", bytes_of_text(manifest));
    for (const package_file *file = assembly->items; file != LIST_END(assembly); file++) {
        if (text_starts_with(file->path, ASSEMBLY_RESOURCES) &&
            text_ends_with(file->path, ".json")) {
            file_set_add(classes, file->path + strlen(ASSEMBLY_RESOURCES), file->content);
        }
    }
    file_set_sort_unique(classes);
    buffer jar = {0};
    bool done = zip_pack_compressed(classes, &jar, why);
    file_set_add(&self->built, path, buffer_bytes(&jar));
    file_set_sort(&self->built);
    buffer_free(&jar);
    free(manifest);
    free(main_class);
    return done;
}

static bool compile(native_build *self, project_source *source, const char *jar_path,
                    failure *why) {
    file_set assembly = {0};
    file_set files = {0};
    file_set classes = {0};
    project_class main_class = {source->stem, source->file, .source = source};
    bool done = assembly_add_robot(self->everything, &main_class, &assembly, why);
    assembly_flatten(&assembly, &files);
    done = done &&
           compiler_compile(self->supply, &files, self->stop, &classes, self->errors, why) &&
           add_jar(self, jar_path, source, &assembly, &classes, why);
    file_set_free(&classes);
    file_set_free(&files);
    file_set_free(&assembly);
    return done;
}

static bool build_member(native_build *self, const hosted_start *start, failure *why) {
    char *jar_path = text_format("%s%s" NATIVE_BUILT_JAR, start->folder, start->stem);
    bool done = true;
    for (size_t i = 0; i < self->everything->sources.count; i++) {
        project_source *source = &self->everything->sources.items[i];
        if (text_equal(source->file->path, start->program) &&
            file_set_find(&self->built, jar_path, "") == NULL) {
            done = compile(self, source, jar_path, why);
        }
    }
    free(jar_path);
    return done;
}

static void add_advice(const native_build *self, failure *why) {
    char *advice = NULL;
    for (size_t i = 0; advice == NULL && i < json_array_size(self->errors); i++) {
        char *message =
            text_format("%s\n", json_text_at(json_array_get(self->errors, i), "message"));
        advice = native_advice_on_output(message, hosts_runtimes_folder(self->supply));
        free(message);
    }
    if (advice != NULL) {
        failure_set_code(why, CODE_BUILD_FAILED, "%s. %s", why->message, advice);
    }
    free(advice);
}

bool native_compiler_build(host_supply *supply, bytes sources, const char *name,
                           const atomic_bool *stop, buffer *zip, json_t *errors, failure *why) {
    native_build self = {.supply = supply, .stop = stop, .errors = errors};
    bot_package *bot = package_read(sources, &(package_options){.robot = name}, why);
    file_set own = {0};
    file_set all = {0};
    bool done = bot != NULL && jar_unpack(sources, &(jar_tally){0}, &own, why);
    file_set_add_all(&all, &own);
    done = done && add_runtime_jars(supply, &all, why) &&
           (self.everything = project_open(&all, why)) != NULL;
    for (int i = 0; done && i < bot->member_count; i++) {
        done = build_member(&self, &bot->members[i].start, why);
    }
    add_advice(&self, why);
    file_set_add_all(&self.built, &own);
    file_set_sort_unique(&self.built);
    done = done && jar_pack_within_limit(&self.built, zip, why);
    project_close(self.everything);
    file_set_free(&self.built);
    file_set_free(&all);
    file_set_free(&own);
    package_free(bot);
    return done;
}
