/* Getting each bot of an import to the server, and onto the ladder. */
#include "cli/import.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"

static void print_line(FILE *out, char *text) {
    text_blank_controls(text);
    fprintf(out, "%s\n", text);
    fflush(out);
    free(text);
}

static bool is_own(const import_run *run, const json_t *bot) {
    return text_equal(json_text_at(bot, "owner"), run->account);
}

static void announce(const import_run *run, const json_t *bot, const json_t *entry) {
    buffer line = {0};
    char *label = remote_label(bot);
    buffer_printf(&line, "%s", label);
    const char *holder = json_string_value(json_field(bot, "name_holder"));
    if (holder != NULL && !text_equal(holder, run->account)) {
        buffer_printf(&line, " (the name belongs to %s)", holder);
    }
    buffer_printf(&line, " (%s)", remote_audience(bot));
    if (json_field(entry, "notice") != NULL) {
        buffer_printf(&line, " (its jar goes to the ladder's key holders)");
    }
    print_line(stdout, buffer_text(&line));
    free(label);
}

/* A tournament takes one version of a name, so a second hand-in would silently oust the first. */
static bool enter_tournament(import_run *run, const json_t *bot, failure *why) {
    char *name = text_fold(json_text_at(bot, "name"));
    const json_t *earlier = json_field(run->entered, name);
    json_t *entry = NULL;
    if (earlier != NULL && !json_equal(earlier, json_field(bot, "id"))) {
        failure_set(why, FAILURE_INVALID,
                    "it was uploaded, but another %s has entered %s already; rename one",
                    json_text_at(bot, "name"), run->tournament);
    } else {
        entry = rest_post(&run->server,
                          json_pack("{sO sb}", "bot", json_field(bot, "id"), "force", run->force),
                          why, "%s/entries", run->tournament_path);
    }
    bool has_entered = entry != NULL;
    if (has_entered) {
        json_object_set(run->entered, name, json_field(bot, "id"));
    }
    json_decref(entry);
    free(name);
    return has_entered;
}

/* Releases the bot, which is NULL after a failure. Other versions stay: see import_retiring.c. */
static bool enter(import_run *run, json_t *bot, failure *why) {
    bot = run->is_public ? remote_publish(&run->server, bot, why) : bot;
    json_t *entry = bot == NULL || run->ladder == NULL
                        ? NULL
                        : rest_post(&run->server,
                                    json_pack("{sO sb sb}", "bot", json_field(bot, "id"), "replace",
                                              false, "force", run->force),
                                    why, "%s/entries", run->ladder_path);
    bool good = bot != NULL && (run->ladder == NULL || entry != NULL) &&
                (run->tournament == NULL || enter_tournament(run, bot, why));
    if (good) {
        announce(run, bot, entry);
        json_array_append(run->loaded_ids, json_field(bot, "id"));
    }
    json_decref(entry);
    json_decref(bot);
    return good;
}

/* Returns whether it was the entry's fault, and not the server's. */
static bool note_failure(import_run *run, const char *start, const failure *why) {
    json_array_append_new(run->failed, json_sprintf("%s", start));
    if (failure_is_users(why)) {
        print_line(stderr, text_format("tankard: %s", why->message));
    }
    return failure_is_users(why);
}

static bool fetch_jar(import_run *run, const participant *entry, buffer *jar, failure *why) {
    char *file_name = text_format("%s_%s.jar", entry->name, entry->version);
    char *path = run->jars == NULL || text_file_name(file_name) != file_name
                     ? NULL
                     : text_format("%s/%s", run->jars, file_name);
    bool good = false;
    if (path != NULL && access(path, F_OK) == 0) {
        good = file_read(path, PACKAGE_MAX_BYTES, jar, why);
    } else if (entry->url == NULL) {
        failure_set(why, FAILURE_INVALID,
                    "it has a number in place of a link; supply %s with --jars", file_name);
    } else {
        good = http_download(run->web, entry->url, PACKAGE_MAX_BYTES, jar, why);
    }
    why->kind = FAILURE_INVALID; /* a link that is dead is the entry's fault */
    free(path);
    free(file_name);
    return good;
}

static json_t *upload_listed(import_run *run, const participant *entry, failure *why) {
    buffer jar = {0};
    submission found = {0};
    bool is_right =
        fetch_jar(run, entry, &jar, why) &&
        submission_read_file(buffer_bytes(&jar), NULL, &(submission_options){.robot = entry->name},
                             &found, why) &&
        ((text_equal(found.name, entry->name) && text_equal(found.version, entry->version)) ||
         FAIL(why, FAILURE_INVALID, "its jar holds %s %s", found.name, found.version));
    json_t *bot = is_right ? remote_upload(&run->server, &found, (upload_choices){0}, why) : NULL;
    submission_free(&found);
    buffer_free(&jar);
    return bot;
}

/*
 * A bot that this account has uploaded is not downloaded again, so a link may die in peace.
 * Another's may be an impostor; uploading the listed jar over it shows whether they are the same.
 */
static json_t *obtain(import_run *run, const participant *entry, failure *why) {
    json_t *known = remote_find(&run->server, entry->name, entry->version, why);
    if (known == NULL || (json_field(known, "sha256") != NULL && is_own(run, known))) {
        return known;
    }
    json_decref(known);
    return upload_listed(run, entry, why);
}

static bool take_entry(import_run *run, const participant *entry, failure *why) {
    if (entry->fault != NULL) {
        return FAIL(why, FAILURE_INVALID, "%s", entry->fault);
    }
    if (run->dry_run) {
        print_line(stdout, text_format("%s %s,%s", entry->name, entry->version,
                                       entry->url == NULL ? "" : entry->url));
    }
    return run->dry_run || enter(run, obtain(run, entry, why), why);
}

bool import_list(import_run *run, const participant_list *list, failure *why) {
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < list->count; i++) {
        const participant *entry = &list->items[i];
        if (!take_entry(run, entry, why)) {
            failure_prefix(why, "line %d (%.100s)", entry->line, entry->name);
            goes_on = note_failure(run, entry->name, why);
        }
    }
    return goes_on;
}

/* Jars come from ladders by the thousand, and have long been tried. Source is new, and gets a
 * trial. */
static bool take_file(import_run *run, const char *path, failure *why) {
    submission found;
    bool good = bot_read_path(&(bot_sources){0}, path, NULL, &found, why);
    upload_choices choices = {.wants_trial = found.package == NULL};
    if (good && run->dry_run) {
        print_line(stdout, text_label(found.name, found.version));
    } else if (good && !enter(run, remote_upload(&run->server, &found, choices, why), why)) {
        failure_prefix(why, "%s", path);
        good = false;
    }
    submission_free(&found);
    return good;
}

static bool may_hold_a_bot(const char *path) {
    static const char *const EXTENSIONS[] = {".jar",   ".zip", ".java", ".class", ".team", ".kt",
                                             ".scala", ".cs",  ".py",   ".rar",   ".7z",   ".gz"};
    bool found = file_is_folder(path);
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        found = found || text_has_extension(path, EXTENSIONS[i]);
    }
    return found;
}

/* A Java file that holds no robot is a helper of those beside it. */
static bool take_folder_entry(import_run *run, const char *folder, char *name, failure *why) {
    char *path = text_format("%s/%s", folder, name);
    text_mend(name, strlen(name));
    bool goes_on = true;
    if (!may_hold_a_bot(path)) {
        print_line(stderr, text_format("Passed over %s, which is no kind of bot.", name));
    } else if (!take_file(run, path, why)) {
        if (why->code == CODE_NO_BOT && text_has_extension(path, ".java")) {
            print_line(
                stderr,
                text_format("Passed over %s, which holds no robot, unless one uses it.", name));
        } else {
            goes_on = note_failure(run, name, why);
        }
    }
    free(path);
    return goes_on;
}

/* A name that starts with a dot is a copy's by-product, such as macOS leaves. */
static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.' && !text_equal(entry->d_name, "__MACOSX");
}

bool import_folder(import_run *run, const char *folder, failure *why) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, alphasort);
    bool goes_on = true;
    bool has_any = false;
    for (int i = 0; i < count; i++) {
        char *path = text_format("%s/%s", folder, entries[i]->d_name);
        has_any = has_any || may_hold_a_bot(path);
        goes_on = goes_on && take_folder_entry(run, folder, entries[i]->d_name, why);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return goes_on && (has_any || FAIL(why, FAILURE_INVALID,
                                       "found no jar, zip, Java file or folder in %s", folder));
}
