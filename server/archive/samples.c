#include "archive/samples.h"

#include <stdlib.h>
#include <string.h>

#include "archive/catalog.h"
#include "archive/project_files.h"
#include "base/text.h"

#define DEBIAN_SAMPLES "/usr/share/games/robocode/robots"

struct sample_set {
    catalog bots;
};

static int compare_names(const void *a, const void *b) {
    return strcmp(((const catalog_entry *)a)->name, ((const catalog_entry *)b)->name);
}

static bool read_samples(catalog *bots, const char *folder, failure *why) {
    file_set files = {0};
    if (!project_files_read_folder(folder, &files, why)) {
        file_set_free(&files);
        return false;
    }
    return catalog_read_files(bots, files, why) &&
           (bots->entries.count > 0 || FAIL(why, FAILURE_NOT_FOUND, "%s holds no robot", folder));
}

sample_set *samples_open(failure *why) {
    const char *folder = getenv("ROBOCODE_SAMPLES");
    sample_set *samples = memory_new(1, sizeof *samples);
    catalog *bots = &samples->bots;
    if (!read_samples(bots, folder != NULL && *folder != '\0' ? folder : DEBIAN_SAMPLES, why)) {
        failure_set(why, FAILURE_NOT_FOUND,
                    "there are no sample robots (%s); install Debian's robocode package, or set "
                    "ROBOCODE_SAMPLES to a folder of them",
                    why->message);
        samples_close(samples);
        return NULL;
    }
    qsort(bots->entries.items, bots->entries.count, sizeof *bots->entries.items, compare_names);
    return samples;
}

void samples_close(sample_set *samples) {
    if (samples != NULL) {
        catalog_free(&samples->bots);
        free(samples);
    }
}

size_t samples_count(const sample_set *samples) {
    return samples->bots.entries.count;
}

const char *samples_name(const sample_set *samples, size_t index) {
    return samples->bots.entries.items[index].name;
}

static void mark_file(const class_path *path, const char *stem, const char *ending, bool *needed) {
    const package_file *file = file_set_find(&path->files, stem, ending);
    if (file != NULL) {
        needed[file - path->files.items] = true;
    }
}

/* Its description, its data, and the classes it leads to: more would inflate its code size. */
static void mark_robot(const class_path *path, const catalog_entry *robot, bool *needed) {
    char *data = text_format("%s.data/", robot->stem);
    for (size_t i = 0; i < path->files.count; i++) {
        needed[i] = needed[i] || text_starts_with(path->files.items[i].path, data);
    }
    free(data);
    mark_file(path, robot->stem, ".properties", needed);
    class_path_mark_needed(path, robot->stem, needed);
}

static void mark_team(const catalog *bots, const catalog_entry *team, bool *needed) {
    const class_path *path = &bots->class_paths.items[team->home];
    team_roster roster = catalog_roster(bots, team);
    for (int i = 0; i < roster.count; i++) {
        if (roster.robots[i] != NULL) {
            mark_robot(path, roster.robots[i], needed);
        }
    }
    free(roster.text);
    mark_file(path, team->stem, ".team", needed);
}

static bool is_taken(const catalog *bots, const catalog_entry *entry, const catalog_entry *robot) {
    team_roster roster = catalog_roster(bots, entry);
    bool found = entry == robot;
    for (int i = 0; i < roster.count; i++) {
        found = found || roster.robots[i] == robot;
    }
    free(roster.text);
    return found;
}

/* Some samples have none. */
static void add_description(const catalog_entry *robot, file_set *files) {
    char *path = text_format("%s.properties", robot->stem);
    char *content = text_format("robot.classname=%s\n", robot->name);
    file_set_add(files, path, bytes_of_text(content));
    free(content);
    free(path);
}

static bool pack_sample(const catalog *bots, const catalog_entry *entry, buffer *jar,
                        failure *why) {
    const class_path *path = &bots->class_paths.items[entry->home];
    bool *needed = memory_new(path->files.count, sizeof *needed);
    if (entry->kind == PACKAGE_TEAM) {
        mark_team(bots, entry, needed);
    } else {
        mark_robot(path, entry, needed);
    }
    file_set files = {0};
    for (size_t i = 0; i < path->files.count; i++) {
        if (needed[i]) {
            file_set_add(&files, path->files.items[i].path, path->files.items[i].content);
        }
    }
    for (size_t i = 0; i < bots->entries.count; i++) {
        const catalog_entry *robot = &bots->entries.items[i];
        if (!robot->described && is_taken(bots, entry, robot)) {
            add_description(robot, &files);
        }
    }
    file_set_sort(&files);
    bool done = jar_pack(&files, jar, why);
    file_set_free(&files);
    free(needed);
    return done;
}

bool samples_make_jar(const sample_set *samples, const char *name, buffer *jar, failure *why) {
    buffer names = {0};
    for (size_t i = 0; i < samples_count(samples); i++) {
        if (text_equal(samples_name(samples, i), name)) {
            buffer_free(&names);
            return pack_sample(&samples->bots, &samples->bots.entries.items[i], jar, why);
        }
        buffer_printf(&names, "%s%s", i > 0 ? ", " : "", samples_name(samples, i));
    }
    failure_set(why, FAILURE_NOT_FOUND, "no sample is named \"%.100s\"; the samples are %s", name,
                buffer_text(&names));
    buffer_free(&names);
    return false;
}

bool samples_read(const char *name, submission *found, failure *why) {
    *found = (submission){0};
    buffer jar = {0};
    sample_set *samples = samples_open(why);
    bool done = samples != NULL && samples_make_jar(samples, name, &jar, why) &&
                submission_read_file(buffer_bytes(&jar), NULL, &(submission_options){.robot = name},
                                     found, why);
    samples_close(samples);
    buffer_free(&jar);
    return done;
}
