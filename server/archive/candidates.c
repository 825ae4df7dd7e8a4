#include "archive/candidates.h"

#include <stdlib.h>
#include <string.h>

#include "archive/catalog.h"
#include "archive/native_entries.h"
#include "base/json.h"
#include "base/text.h"

/* By name and not by package, since people start their own robots in the package "sample". */
bool class_name_is_sample(const char *dotted_name) {
    static const char *const SAMPLES[] = {"sample.Corners",
                                          "sample.Crazy",
                                          "sample.Fire",
                                          "sample.Interactive",
                                          "sample.Interactive_v2",
                                          "sample.MyFirstJuniorRobot",
                                          "sample.MyFirstRobot",
                                          "sample.PaintingRobot",
                                          "sample.RamFire",
                                          "sample.SittingDuck",
                                          "sample.SpinBot",
                                          "sample.Target",
                                          "sample.TrackFire",
                                          "sample.Tracker",
                                          "sample.VelociRobot",
                                          "sample.Walls",
                                          "sampleex.Alien",
                                          "sampleex.AlienComposition",
                                          "sampleex.MasterAndSlave",
                                          "sampleex.ProxyOfGreyEminence",
                                          "sampleex.RegularMonk",
                                          "sampleex.RegullarMonk",
                                          "sampleex.Slave",
                                          "samplesentry.BorderGuard",
                                          "sampleteam.MyFirstDroid",
                                          "sampleteam.MyFirstLeader",
                                          "sampleteam.MyFirstTeam",
                                          NULL};
    return text_is_among(dotted_name, SAMPLES);
}

/* The last three are in copies of Robocode's own source. */
static bool lies_among_tests(const char *root) {
    static const char *const FOLDERS[] = {"test",
                                          "tests",
                                          "test-classes",
                                          "robocode.tests.robots",
                                          "robocode.dotnet.robotscs",
                                          "robocode.dotnet.samples",
                                          NULL};
    char *copy = text_copy(root);
    bool found = false;
    for (char *rest = copy; rest != NULL;) {
        found = text_is_among(strsep(&rest, "/"), FOLDERS) || found;
    }
    free(copy);
    return found;
}

static bool is_for_tests(const project_class *robot) {
    if (robot->source == NULL) {
        return lies_among_tests(robot->library->root);
    }
    return lies_among_tests(robot->source->root) ||
           java_source_has_word(&robot->source->outline, "junit");
}

static void free_strings(candidate *bot) {
    free(bot->name);
    free(bot->version);
    free(bot->path);
}

bool candidates_add(candidate_list *list, candidate added) {
    for (size_t i = 0; i < list->count; i++) {
        candidate *other = &list->items[i];
        if (text_equal(other->name, added.name) && text_equal(other->version, added.version) &&
            added.content.size > 0 && bytes_equal(other->content, added.content)) {
            other->rank = added.rank > other->rank ? added.rank : other->rank;
            free_strings(&added);
            return false;
        }
    }
    LIST_ADD(list, added);
    return true;
}

/* A description that cannot be read says nothing here. It is reported if its bot is chosen. */
static char *read_version(const package_file *description, const char *key) {
    properties entries = {0};
    failure ignored;
    if (description != NULL) {
        properties_read(description->content, &entries, &ignored);
    }
    const char *version = properties_get(&entries, key);
    char *copy = text_copy(properties_is_placeholder(version) ? "" : version);
    properties_free(&entries);
    return copy;
}

static void add_robot(const project *from, const project_class *robot, candidate_rank rank,
                      candidate_list *list) {
    char *description = project_find_companion(from, robot, ".properties");
    candidate added = {
        .kind = CANDIDATE_ROBOT,
        .rank = rank,
        .name = class_name_dotted(robot->name),
        .version =
            read_version(description == NULL ? NULL : file_set_find(from->files, description, ""),
                         "robot.version"),
        .path = text_copy(robot->file->path),
        .content = robot->file->content,
        .robot = *robot,
    };
    if (class_name_is_engines(robot->name)) {
        added.rank = RANK_MISPLACED;
    } else if (is_for_tests(robot)) {
        added.rank = RANK_TEST;
    } else if (class_name_is_sample(added.name)) {
        added.rank = RANK_SAMPLE;
    }
    candidates_add(list, added);
    free(description);
}

static bool is_playable_class(project *from, const project_class *class, int java_release) {
    failure ignored;
    const class_path *path = class->source == NULL ? &class->library->classes : NULL;
    const class_file *outline = path != NULL && class->library->jar == NULL &&
                                        project_open_library(from, class->library, &ignored)
                                    ? class_path_find(path, class->name)
                                    : NULL;
    return outline != NULL && class_path_is_robot(path, (size_t)(outline - path->classes)) &&
           (java_release == 0 || outline->java_release <= java_release);
}

/* A class file may be older than its source, and nothing tells that reliably. So source wins. */
static bool is_superseded(project *from, const project_class *class,
                          const candidate_options *options) {
    const project_class *compiled = project_find(from, class->name, class->file->path, false);
    bool takes_classes =
        options->prefers_classes && is_playable_class(from, compiled, options->java_release);
    if (class->source != NULL) {
        return takes_classes;
    }
    return (class->is_misnamed && compiled != class) ||
           (!takes_classes &&
            project_find(from, class->name, class->file->path, true)->source != NULL);
}

static void consider_class(project *from, const project_class *class,
                           const candidate_options *options, candidate_list *list) {
    if (class_name_is_robot_type(class->name) && class_name_is_engines(class->name)) {
        return;
    }
    if (class->source == NULL) {
        if (is_playable_class(from, class, 0) && !is_superseded(from, class, options)) {
            add_robot(from, class, RANK_COMPILED, list);
        }
        return;
    }
    const java_type *type = class->type;
    robot_descent descent = type->is_concrete_class ? project_descent(from, class) : DESCENT_NONE;
    bool is_sound = descent == DESCENT_ROBOT && type->is_public && !type->needs_arguments;
    if (descent != DESCENT_NONE && text_equal(class->name, class->source->stem) &&
        !is_superseded(from, class, options)) {
        add_robot(from, class, is_sound ? RANK_SOURCE : RANK_DOUBTFUL, list);
    }
}

/* Only the compiler can say what is wrong with a robot so garbled that it declares nothing. */
static void consider_garbled(const project *from, project_source *source, candidate_list *list) {
    if (source->outline.types.count == 0 && java_source_has_word(&source->outline, "extends")) {
        add_robot(from, &(project_class){source->stem, source->file, .source = source},
                  RANK_DOUBTFUL, list);
    }
}

static void keep_deeper_root(const char *path, const char *root, size_t *length) {
    if (root != NULL && text_starts_with(path, root) &&
        (*length == SIZE_MAX || strlen(root) > *length)) {
        *length = strlen(root);
    }
}

/* How much of a team file's path stands before its package; SIZE_MAX if no code shows that. */
static size_t length_of_root(const project *from, const char *path) {
    size_t length = SIZE_MAX;
    for (size_t i = 0; i < from->sources.count; i++) {
        const project_source *source = &from->sources.items[i];
        char *resources = project_resource_root(source);
        keep_deeper_root(path, source->is_in_place ? source->root : NULL, &length);
        keep_deeper_root(path, resources, &length);
        free(resources);
    }
    for (size_t i = 0; i < from->library_count; i++) {
        const project_library *library = &from->libraries[i];
        keep_deeper_root(path,
                         library->jar == NULL && library->package[0] == '\0' ? library->root : NULL,
                         &length);
    }
    return length;
}

/* A team file declares no package. So it goes by the wish, by its leader's, or by the code's. */
static char *name_team(const project *from, const char *path, const char *leader,
                       const char *wanted) {
    char *stem = text_stem(path);
    char *as_wanted =
        class_name_slashed(wanted == NULL || strchr(wanted, '.') == NULL ? "?" : wanted);
    char *leader_stem = class_name_slashed(leader);
    char *package = text_folder(leader_stem);
    char *as_leader = text_format("%s%s", package, text_file_name(stem));
    size_t root_length = length_of_root(from, path);
    const char *name = root_length == SIZE_MAX ? text_file_name(stem) : stem + root_length;
    if (text_ends_with_path(stem, as_wanted)) {
        name = as_wanted;
    } else if (package[0] != '\0' && text_ends_with_path(stem, as_leader)) {
        name = as_leader;
    }
    char *dotted = class_name_dotted(name);
    free(as_leader);
    free(package);
    free(leader_stem);
    free(as_wanted);
    free(stem);
    return dotted;
}

/* The team takes the place of its members, and the rank of the best of them. */
static void add_team(const project *from, const package_file *file, const char *wanted,
                     size_t robot_count, const candidate_rank *robot_ranks, candidate_list *list) {
    team_roster roster = team_roster_read(file->content);
    candidate team = {
        .kind = CANDIDATE_TEAM,
        .rank = RANK_DOUBTFUL,
        .name =
            name_team(from, file->path, roster.count > 0 ? roster.references[0].name : "", wanted),
        .version = read_version(file, "team.version"),
        .path = text_copy(file->path),
        .content = file->content,
    };
    bool is_sample = class_name_is_sample(team.name);
    for (size_t i = 0; !is_sample && i < robot_count; i++) {
        for (int j = 0; j < roster.count; j++) {
            if (text_equal(list->items[i].name, roster.references[j].name)) {
                team.rank = robot_ranks[i] > team.rank ? robot_ranks[i] : team.rank;
                list->items[i].rank = robot_ranks[i] > RANK_MEMBER ? RANK_MEMBER : robot_ranks[i];
            }
        }
    }
    char *folder = text_folder(file->path);
    bool is_test = team.rank == RANK_DOUBTFUL && lies_among_tests(folder);
    team.rank = is_sample ? RANK_SAMPLE : is_test ? RANK_TEST : team.rank;
    free(folder);
    candidates_add(list, team);
    free(roster.text);
}

static void add_teams(const project *from, const char *wanted, candidate_list *list) {
    size_t robot_count = list->count;
    candidate_rank *robot_ranks = memory_new(robot_count, sizeof *robot_ranks);
    for (size_t i = 0; i < robot_count; i++) {
        robot_ranks[i] = list->items[i].rank;
    }
    for (size_t i = 0; i < from->files->count && list->count <= PACKAGE_MAX_BOTS; i++) {
        const package_file *file = &from->files->items[i];
        if (text_has_extension(file->path, ".team") && !jar_path_is_data(file->path)) {
            add_team(from, file, wanted, robot_count, robot_ranks, list);
        }
    }
    free(robot_ranks);
}

static candidate_rank rank_of_native(const native_entries *all, const native_entry *bot) {
    if (native_entries_is_member(all, bot)) {
        return RANK_MEMBER;
    }
    char *own_folder = text_format("%s/", bot->stem);
    bool is_booted = bot->is_described || text_ends_with_path(bot->folder, own_folder);
    free(own_folder);
    if (!is_booted && lies_among_tests(bot->path)) {
        return RANK_TEST;
    }
    return is_booted && bot->fault == NULL ? RANK_SOURCE : RANK_DOUBTFUL;
}

static bool add_native_bots(const project *from, candidate_list *list, failure *why) {
    native_entries all;
    bool done = native_entries_find(from->files, &all, why);
    for (const native_entry *bot = all.items; done && bot != LIST_END(&all); bot++) {
        candidates_add(list, (candidate){.kind = CANDIDATE_NATIVE,
                                         .rank = rank_of_native(&all, bot),
                                         .name = text_copy(native_entry_name(bot)),
                                         .version = text_copy(native_entry_version(bot)),
                                         .path = text_copy(bot->path),
                                         .program = bot->program});
    }
    native_entries_free(&all);
    return done;
}

static int compare_candidates(const void *a, const void *b) {
    const candidate *one = a;
    const candidate *other = b;
    int order = strcmp(one->name, other->name);
    return order != 0 ? order : strverscmp(one->path, other->path);
}

bool candidates_list(project *from, const candidate_options *options, candidate_list *list,
                     failure *why) {
    for (size_t i = 0; i < from->classes.count && list->count <= PACKAGE_MAX_BOTS; i++) {
        consider_class(from, &from->classes.items[i], options, list);
    }
    for (size_t i = 0; i < from->sources.count && list->count <= PACKAGE_MAX_BOTS; i++) {
        consider_garbled(from, &from->sources.items[i], list);
    }
    add_teams(from, options->wanted, list);
    bool done = add_native_bots(from, list, why);
    if (list->count > 0) {
        qsort(list->items, list->count, sizeof *list->items, compare_candidates);
    }
    return done && catalog_check_count(list->count, why) &&
           class_path_check_mentions(from->mention_count, why);
}

void candidates_free(candidate_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free_strings(&list->items[i]);
    }
    free(list->items);
}

bool candidate_is_called(const candidate *bot, const char *wanted) {
    if (wanted == NULL) {
        return true;
    }
    const char *last_dot = strrchr(bot->name, '.');
    char *label = text_label(bot->name, bot->version);
    char *folder = text_format("/%s/", wanted);
    char *path = text_format("/%s", bot->path);
    bool is_called =
        text_equal(wanted, bot->name) || text_equal(wanted, label) ||
        text_equal(wanted, bot->path) ||
        (bot->program != NULL && text_equal(wanted, bot->program->path)) ||
        (bot->kind == CANDIDATE_NATIVE ? strstr(path, folder) != NULL
                                       : last_dot != NULL && text_equal(wanted, last_dot + 1));
    free(path);
    free(folder);
    free(label);
    return is_called;
}

const candidate *candidates_best(const candidate_list *list, const char *wanted,
                                 size_t *tie_count) {
    const candidate *best = NULL;
    *tie_count = 0;
    for (size_t i = 0; i < list->count; i++) {
        const candidate *each = &list->items[i];
        if (candidate_is_called(each, wanted) && (best == NULL || each->rank >= best->rank)) {
            *tie_count = best != NULL && each->rank == best->rank ? *tie_count + 1 : 1;
            best = each;
        }
    }
    return best;
}

/* The shortest of its name, its label and its path that fits it alone. */
static json_t *key_of(const candidate_list *list, const candidate *bot) {
    char *label = text_label(bot->name, bot->version);
    const char *keys[] = {bot->name, label};
    const char *key = bot->path;
    for (size_t i = COUNT_OF(keys); i-- > 0;) {
        size_t tie_count = 0;
        key = candidates_best(list, keys[i], &tie_count) == bot && tie_count == 1 ? keys[i] : key;
    }
    json_t *text = json_string(key);
    free(label);
    return text;
}

json_t *candidates_json(const candidate_list *list, const char *wanted, candidate_rank least) {
    json_t *choices = json_array();
    for (size_t i = 0; i < list->count; i++) {
        const candidate *bot = &list->items[i];
        if (bot->rank >= least && candidate_is_called(bot, wanted)) {
            json_array_append_new(choices, json_pack("{ss ss ss so}", "name", bot->name, "version",
                                                     bot->version, "path", bot->path, "robot",
                                                     key_of(list, bot)));
        }
    }
    return choices;
}
