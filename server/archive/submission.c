#include "archive/submission.h"

#include <stdlib.h>
#include <string.h>

#include "archive/assembly.h"
#include "archive/candidates.h"
#include "archive/languages.h"
#include "archive/project_files.h"
#include "archive/submission_choices.h"
#include "archive/submission_pack.h"
#include "base/json.h"
#include "base/text.h"

/* All the archives inside one submission share its limits. */
typedef struct {
    jar_tally tally;
    int archive_count;
} nesting;

typedef struct {
    submission_options options;
    nesting *nested;
    const file_set *files;
    bytes zip; /* that the files came from, or nothing */
    project *project;
    candidate_list candidates;
    failure archive_failure; /* of the last archive in it that could not be read */
    int failed_archive_count;
} reading;

static bool read_archive(bytes content, const char *file_name, const submission_options *options,
                         nesting *nested, submission *found, failure *why);

void submission_free(submission *found) {
    free(found->name);
    free(found->version);
    package_free(found->package);
    buffer_free(&found->file);
    free(found->notice);
    json_decref(found->choices);
    *found = (submission){0};
}

static bool is_archive(const char *path) {
    return (text_has_extension(path, ".jar") || text_has_extension(path, ".zip")) &&
           !jar_path_is_data(path);
}

/* What to ask of an archive for the bot that is wanted. False if it surely has no such bot. */
static bool wish_for_archive(const char *path, const char *wanted, const char **wish) {
    *wish = wanted;
    if (wanted != NULL && text_starts_with(wanted, path) &&
        strchr(":", wanted[strlen(path)]) != NULL) {
        *wish = wanted[strlen(path)] == '\0' ? NULL : wanted + strlen(path) + 1;
        return true;
    }
    char *name = text_format("%.*s", wanted == NULL ? 0 : (int)strcspn(wanted, " "),
                             wanted == NULL ? "" : wanted);
    bool may_hold_it =
        !project_path_is_packaged_bot(path) || strstr(text_file_name(path), name) != NULL;
    free(name);
    return may_hold_it;
}

static candidate archived_candidate(const char *name, const char *version, char *path) {
    return (candidate){.kind = CANDIDATE_ARCHIVED,
                       .rank = class_name_is_sample(name) ? RANK_SAMPLE : RANK_ARCHIVE,
                       .name = text_copy(name),
                       .version = text_copy(version),
                       .path = path};
}

static void discard(submission *archived) {
    if (archived != NULL) {
        submission_free(archived);
        free(archived);
    }
}

// NOLINTBEGIN(misc-no-recursion): PACKAGE_MAX_NESTED_JARS bounds it

static void add_archived(reading *self, const package_file *archive, const char *wish,
                         const char *wanted) {
    submission_options options = self->options;
    options.robot = wish;
    options.main_path = options.home = NULL;
    submission *found = memory_new(1, sizeof *found);
    failure why;
    if (read_archive(archive->content, archive->path, &options, self->nested, found, &why)) {
        candidate added = archived_candidate(found->name, found->version,
                                             text_copy(wish == wanted ? archive->path : wanted));
        added.content = (bytes){found->fingerprint, sizeof found->fingerprint};
        added.archived = found;
        discard(candidates_add(&self->candidates, added) ? NULL : found);
        return;
    }
    for (size_t i = 0; i < json_array_size(found->choices); i++) {
        const json_t *choice = json_array_get(found->choices, i);
        char *path = text_format("%s:%s", archive->path, json_text_at(choice, "robot"));
        candidates_add(&self->candidates,
                       archived_candidate(json_text_at(choice, "name"),
                                          json_text_at(choice, "version"), path));
    }
    if (found->choices == NULL && why.code != CODE_NO_BOT) {
        self->archive_failure = why;
        failure_prefix(&self->archive_failure, "%s", archive->path);
        self->failed_archive_count++;
    }
    discard(found);
}

static bool open_archives(reading *self, const char *wanted, failure *why) {
    for (size_t i = 0; i < self->files->count; i++) {
        const package_file *file = &self->files->items[i];
        const char *wish = NULL;
        if (!is_archive(file->path) || !wish_for_archive(file->path, wanted, &wish)) {
            continue;
        }
        if (!catalog_check_nesting(++self->nested->archive_count, why)) {
            return false;
        }
        add_archived(self, file, wish, wanted);
    }
    return true;
}

/* A member that has a jar of its own stays in it, as Robocode's packager does it. */
static bool add_ready_member(const submission *member, file_set *files, failure *why) {
    if (member->package == NULL) {
        file_set own = {0};
        bool done = jar_unpack(buffer_bytes(&member->file), &(jar_tally){0}, &own, why);
        file_set_add_all(files, &own);
        file_set_free(&own);
        return done;
    }
    char *path = text_format(ASSEMBLY_JARS "%s_%s.jar", member->name, member->version);
    for (char *at = path + strlen(ASSEMBLY_JARS); (at = strpbrk(at, "/\\")) != NULL;) {
        *at = '_';
    }
    file_set_add(files, path, buffer_bytes(&member->file));
    free(path);
    return true;
}

static const candidate *find_member_here(const reading *self, bot_reference wanted) {
    const candidate *best = NULL;
    for (size_t i = 0; i < self->candidates.count; i++) {
        const candidate *each = &self->candidates.items[i];
        bool has_version = wanted.version[0] == '\0' || text_equal(each->version, wanted.version);
        bool fits = text_equal(each->name, wanted.name) &&
                    (each->kind == CANDIDATE_ROBOT || (each->archived != NULL && has_version));
        if (fits && (best == NULL ||
                     (best->archived != NULL &&
                      (each->archived == NULL || strverscmp(each->version, best->version) > 0)))) {
            best = each;
        }
    }
    return best;
}

static bool add_member_from_elsewhere(const reading *self, const candidate *team,
                                      bot_reference wanted, file_set *files, failure *why) {
    const submission_options *options = &self->options;
    submission member = {0};
    why->kind = FAILURE_NOT_FOUND;
    bool done = options->find_member != NULL &&
                options->find_member(options->finder_context, wanted, &member, why) &&
                add_ready_member(&member, files, why);
    submission_free(&member);
    if (!done && why->kind == FAILURE_NOT_FOUND) {
        catalog_explain_absent_member(team->name, wanted, why);
    }
    return done;
}

/* The team is a copy, since opening archives moves the list that it stood in. */
static bool add_member(reading *self, candidate team, bot_reference wanted, file_set *files,
                       failure *why) {
    char *label = text_label(wanted.name, wanted.version);
    bool done = find_member_here(self, wanted) != NULL || open_archives(self, label, why);
    free(label);
    const candidate *member = done ? find_member_here(self, wanted) : NULL;
    if (member == NULL) {
        return done && add_member_from_elsewhere(self, &team, wanted, files, why);
    }
    return member->archived != NULL ? add_ready_member(member->archived, files, why)
                                    : assembly_add_robot(self->project, &member->robot, files, why);
}

static bool is_repeated(const team_roster *roster, int index) {
    bot_reference wanted = roster->references[index];
    bool found = false;
    for (int i = 0; i < index; i++) {
        found = found || (text_equal(roster->references[i].name, wanted.name) &&
                          text_equal(roster->references[i].version, wanted.version));
    }
    return found;
}

static bool add_team(reading *self, candidate team, file_set *files, failure *why) {
    team_roster roster = team_roster_read(team.content);
    bool done = assembly_add_team_file(team.name, team.content, files, why);
    for (int i = 0; done && i < roster.count; i++) {
        done = is_repeated(&roster, i) || add_member(self, team, roster.references[i], files, why);
    }
    free(roster.text);
    return done;
}

static bool take_candidate(reading *self, candidate bot, submission *found, failure *why) {
    if (bot.kind == CANDIDATE_NATIVE) {
        return submission_pack_native(&bot, self->files, self->zip, &self->options, found, why);
    }
    if (bot.kind == CANDIDATE_ARCHIVED) {
        *found = *bot.archived;
        *bot.archived = (submission){0};
        return true;
    }
    file_set files = {0};
    bool done =
        (bot.kind == CANDIDATE_TEAM ? add_team(self, bot, &files, why)
                                    : assembly_add_robot(self->project, &bot.robot, &files, why)) &&
        submission_pack_classic(&bot, &files, self->options.java_release, found, why);
    file_set_free(&files);
    return done;
}

/* The reader of jars knows best what is wrong with classes. */
static bool explain_no_bot(const reading *self, failure *why) {
    if (languages_refuse(self->files, why)) {
        return false;
    }
    if (self->failed_archive_count > 0) {
        *why = self->archive_failure;
        return false;
    }
    for (size_t i = 0; i < self->project->library_count; i++) {
        if (catalog_explain_near_miss(&self->project->libraries[i].classes, why)) {
            return false;
        }
    }
    for (size_t i = 0; self->project->sources.count == 0 && i < self->files->count; i++) {
        const char *path = self->files->items[i].path;
        if (properties_describe_robot(&self->files->items[i])) {
            return FAIL(why, FAILURE_INVALID,
                        "%.*s.class is missing; compile the robot, or add its source",
                        (int)(strlen(path) - strlen(".properties")), path);
        }
    }
    return FAIL_AS(why, CODE_NO_BOT, "%s",
                   self->project->classes.count + self->project->sources.count > 0
                       ? "there is no robot: none of the classes extends a class such as "
                         "robocode.Robot or robocode.AdvancedRobot"
                       : "there is no robot, nor any Java class or source file");
}

static bool choose_and_take(reading *self, submission *found, failure *why) {
    const submission_options *options = &self->options;
    const char *wanted = options->robot != NULL ? options->robot : options->main_path;
    size_t tie_count = 0;
    const candidate *best = candidates_best(&self->candidates, wanted, &tie_count);
    if (best == NULL || (wanted == NULL && best->rank < RANK_ARCHIVE)) {
        if (!open_archives(self, wanted, why)) {
            return false;
        }
        best = candidates_best(&self->candidates, wanted, &tie_count);
    }
    if (best == NULL && (options->robot == NULL || self->candidates.count == 0)) {
        return explain_no_bot(self, why);
    }
    if (tie_count > 1 && options->usual != NULL && wanted == NULL) {
        size_t usual_count = 0;
        const candidate *usual = candidates_best(&self->candidates, options->usual, &usual_count);
        return usual_count == 1 ? take_candidate(self, *usual, found, why)
                                : submission_refuse_to_choose(&self->candidates, options->robot,
                                                              best, found, why);
    }
    if (best == NULL || tie_count != 1 ||
        (best->kind == CANDIDATE_ARCHIVED && best->archived == NULL)) {
        return submission_refuse_to_choose(&self->candidates, options->robot, best, found, why);
    }
    char *notice =
        wanted == NULL ? submission_name_passed_over(&self->candidates, self->files, best) : NULL;
    bool done = take_candidate(self, *best, found, why);
    if (notice != NULL) {
        char *own = found->notice;
        found->notice =
            text_format("%s%s%s", notice, own == NULL ? "" : " ", own == NULL ? "" : own);
        free(own);
        free(notice);
    }
    return done;
}

static bool read_project(reading self, submission *found, failure *why) {
    candidate_options options = {self.options.robot, self.options.prefers_classes,
                                 self.options.java_release};
    self.project = project_open(self.files, why);
    bool done = self.project != NULL &&
                candidates_list(self.project, &options, &self.candidates, why) &&
                choose_and_take(&self, found, why);
    for (size_t i = 0; i < self.candidates.count; i++) {
        discard(self.candidates.items[i].archived);
    }
    candidates_free(&self.candidates);
    project_close(self.project);
    return done;
}

/* Whether a robot's description stands beside its class at the top, or a team's with its members.
 */
static bool looks_packaged(const file_set *files) {
    bool has_team = false;
    bool has_member = false;
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->items[i].path;
        char *stem = text_stem(path);
        class_file outline = {0};
        bool is_in_place =
            text_ends_with(path, ".class") &&
            (!class_file_read(files->items[i].content, &outline) || text_equal(outline.name, stem));
        const package_file *description =
            is_in_place ? file_set_find(files, stem, ".properties") : NULL;
        class_file_free(&outline);
        free(stem);
        if (description != NULL) {
            return true;
        }
        has_team = has_team || text_has_extension(path, ".team");
        has_member = has_member || is_in_place || (is_archive(path) && strchr(path, '/') == NULL);
    }
    return has_team && has_member;
}

/* A packaged jar that cannot play may yet hold source, or a team whose members are elsewhere. */
static bool read_packaged(reading self, const char *file_name, submission *found, failure *why) {
    package_options options = {self.options.robot, self.options.java_release, file_name,
                               &self.nested->tally};
    jar_tally before = self.nested->tally;
    if (submission_pack_jar(self.zip, self.files, options, found, why) &&
        found->package->is_as_packaged) {
        return true;
    }
    bool can_play = found->package != NULL;
    submission_free(found);
    bool may_mend = can_play || why->code == CODE_SEVERAL_BOTS || why->code == CODE_NO_BOT ||
                    (why->kind == FAILURE_INVALID && file_set_has_extension(self.files, ".java")) ||
                    (why->code == CODE_MEMBER_MISSING && self.options.find_member != NULL);
    if (!may_mend) {
        return false;
    }
    options.java_release = 0;
    self.nested->tally = before;
    bot_package *meant = package_read(self.zip, &options, why);
    self.options.usual = meant != NULL ? meant->name : self.options.usual;
    bool done = read_project(self, found, why);
    package_free(meant);
    return done;
}

static bool read_archive(bytes content, const char *file_name, const submission_options *options,
                         nesting *nested, submission *found, failure *why) {
    file_set files = {0};
    jar_tally before = nested->tally;
    reading self = {.options = *options, .nested = nested, .files = &files, .zip = content};
    bool done = project_files_unzip(content, &nested->tally, &files, why);
    bool is_zip = file_name != NULL && text_has_extension(file_name, ".zip");
    if (done && !is_zip && looks_packaged(&files)) {
        nested->tally = before; /* it is about to be counted again */
        done = read_packaged(self, file_name, found, why);
    } else {
        done = done && read_project(self, found, why);
    }
    file_set_free(&files);
    return done;
}

// NOLINTEND(misc-no-recursion)

bool submission_read_files(const file_set *files, const submission_options *options,
                           submission *found, failure *why) {
    *found = (submission){0};
    return read_project(
        (reading){.options = *options, .nested = &(nesting){.archive_count = 0}, .files = files},
        found, why);
}

bool submission_read_file(bytes content, const char *file_name, const submission_options *options,
                          submission *found, failure *why) {
    *found = (submission){0};
    char *loose_name = languages_name_loose_file(content, file_name);
    if (loose_name == NULL) {
        return read_archive(content, file_name, options, &(nesting){.archive_count = 0}, found,
                            why);
    }
    file_set files = {0};
    file_set_add(&files, loose_name, content);
    bool done = submission_read_files(&files, options, found, why);
    file_set_free(&files);
    free(loose_name);
    return done;
}

bool submission_is_same(const submission *one, const submission *other) {
    return text_equal(one->name, other->name) &&
           memcmp(one->fingerprint, other->fingerprint, sizeof one->fingerprint) == 0;
}
