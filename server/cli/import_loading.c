/* Getting each bot of an import to the server, and onto the ladder. */
#include "cli/import.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"
#include "cli/bot_file.h"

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
    if (!is_own(run, bot)) {
        buffer_printf(&line, " (the name belongs to %s)", json_text_at(bot, "owner"));
    }
    buffer_printf(&line, " (%s)", remote_audience(bot));
    if (json_field(entry, "notice") != NULL) {
        buffer_printf(&line, " (its jar goes to the ladder's key holders)");
    }
    print_line(stdout, buffer_text(&line));
    free(label);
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
    bool good = bot != NULL && (run->ladder == NULL || entry != NULL);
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
    bot_package *package =
        fetch_jar(run, entry, &jar, why)
            ? package_read(buffer_bytes(&jar), &(package_options){.robot = entry->name}, why)
            : NULL;
    bool is_right =
        package != NULL &&
        ((text_equal(package->name, entry->name) && text_equal(package->version, entry->version)) ||
         FAIL(why, FAILURE_INVALID, "its jar holds %s %s", package->name, package->version));
    json_t *bot = is_right ? remote_upload(&run->server, package, buffer_bytes(&jar),
                                           (upload_choices){0}, why)
                           : NULL;
    package_free(package);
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

static bool take_file(import_run *run, const char *path, failure *why) {
    buffer jar = {0};
    bot_package *package = bot_file_read(path, NULL, 0, &jar, why);
    bool good = package != NULL;
    if (good && run->dry_run) {
        print_line(stdout, text_label(package->name, package->version));
    } else if (good) {
        good = enter(
            run, remote_upload(&run->server, package, buffer_bytes(&jar), (upload_choices){0}, why),
            why);
        if (!good) {
            failure_prefix(why, "%s", path);
        }
    }
    package_free(package);
    buffer_free(&jar);
    return good;
}

/* A name that starts with a dot is a copy's by-product, such as macOS leaves. */
static int is_bot_file(const struct dirent *entry) {
    return entry->d_name[0] != '.' &&
           (text_has_extension(entry->d_name, ".jar") || text_has_extension(entry->d_name, ".zip"));
}

bool import_folder(import_run *run, const char *folder, failure *why) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_bot_file, alphasort);
    bool goes_on = count > 0 || FAIL(why, FAILURE_INVALID, "found no jar or zip in %s", folder);
    for (int i = 0; i < count; i++) {
        char *path = text_format("%s/%s", folder, entries[i]->d_name);
        char *name = entries[i]->d_name;
        text_mend(name, strlen(name));
        goes_on = goes_on && (take_file(run, path, why) || note_failure(run, name, why));
        free(path);
        free(entries[i]);
    }
    free(entries);
    return goes_on;
}
