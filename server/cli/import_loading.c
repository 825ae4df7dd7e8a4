/* Getting each bot of a participants list to the server, and entering an import's bots. */
#include "cli/import.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"

void import_print(FILE *out, char *text) {
    text_blank_controls(text);
    fprintf(out, "%s\n", text);
    fflush(out);
    free(text);
}

static bool is_own(const import_run *run, const json_t *bot) {
    return text_equal(json_text_at(bot, "owner"), run->account);
}

static void announce(const import_run *run, const json_t *bot, const char *remark,
                     const json_t *entry) {
    buffer line = {0};
    char *label = remote_label(bot);
    buffer_printf(&line, "%s", label);
    const char *holder = json_string_value(json_field(bot, "name_holder"));
    if (holder != NULL && !text_equal(holder, run->account)) {
        buffer_printf(&line, " (the name belongs to %s)", holder);
    }
    buffer_printf(&line, "%s (%s)", remark, remote_audience(bot));
    if (json_field(entry, "notice") != NULL) {
        buffer_printf(&line, " (its jar goes to the ladder's key holders)");
    }
    import_print(stdout, buffer_text(&line));
    free(label);
}

/* A tournament takes one version of a name, so the remark tells of any that is put out. */
static bool enter_tournament(import_run *run, const json_t *bot, buffer *remark, failure *why) {
    json_t *earlier = rest_list(&run->server, why, "%s/entries?", run->tournament_path);
    json_t *entry =
        earlier == NULL
            ? NULL
            : rest_post(&run->server,
                        json_pack("{sO sb}", "bot", json_field(bot, "id"), "force", run->force),
                        why, "%s/entries", run->tournament_path);
    buffer_printf(remark, ", entered in %s", run->tournament);
    for (size_t i = 0; i < json_array_size(earlier); i++) {
        const json_t *other = json_array_get(earlier, i);
        if (json_equal(json_field(other, "name"), json_field(bot, "name")) &&
            !json_equal(json_field(other, "bot_id"), json_field(bot, "id"))) {
            buffer_printf(remark, " in place of version %s", json_text_at(other, "version"));
        }
    }
    bool has_entered = entry != NULL;
    json_decref(entry);
    json_decref(earlier);
    return has_entered;
}

/* Other versions stay on the ladder: see import_retiring.c. */
bool import_enter(import_run *run, json_t *bot, const char *file_name, failure *why) {
    bot = run->is_public ? remote_publish(&run->server, bot, why) : bot;
    json_t *entry = bot == NULL || run->ladder == NULL
                        ? NULL
                        : rest_post(&run->server,
                                    json_pack("{sO sb sb}", "bot", json_field(bot, "id"), "replace",
                                              false, "force", run->force),
                                    why, "%s/entries", run->ladder_path);
    buffer remark = {0};
    if (file_name != NULL) {
        buffer_printf(&remark, " from %s", file_name);
    }
    bool good = bot != NULL && (run->ladder == NULL || entry != NULL) &&
                (run->tournament == NULL || enter_tournament(run, bot, &remark, why));
    if (good) {
        announce(run, bot, buffer_text(&remark), entry);
        json_array_append(run->loaded_ids, json_field(bot, "id"));
    }
    buffer_free(&remark);
    json_decref(entry);
    json_decref(bot);
    return good;
}

bool import_note_failure(import_run *run, const char *start, const failure *why) {
    json_array_append_new(run->failed, json_sprintf("%s", start));
    if (failure_is_users(why)) {
        import_print(stderr, text_format("tankard: %s", why->message));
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
    json_t *bot = is_right
                      ? remote_upload(&run->server, &found,
                                      (upload_choices){.is_private_if_new = run->is_sealed}, why)
                      : NULL;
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
        import_print(stdout, text_format("%s %s,%s", entry->name, entry->version,
                                         entry->url == NULL ? "" : entry->url));
    }
    return run->dry_run || import_enter(run, obtain(run, entry, why), NULL, why);
}

bool import_list(import_run *run, const participant_list *list, failure *why) {
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < list->count; i++) {
        const participant *entry = &list->items[i];
        if (!take_entry(run, entry, why)) {
            failure_prefix(why, "line %d (%.100s)", entry->line, entry->name);
            goes_on = import_note_failure(run, entry->name, why);
        }
    }
    return goes_on;
}
