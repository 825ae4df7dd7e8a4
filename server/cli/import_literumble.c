/* Moving a LiteRumble's history to a ladder, from the site itself or from its saved answers. */
#include "cli/import.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "archive/literumble.h"
#include "base/files.h"
#include "base/text.h"
#include "client/literumble_site.h"
#include "play/competition_rules.h"

typedef struct {
    import_run *run;
    bool has_rankings;
    json_t *skipped; /* an object whose keys are the bots that have been named as left out */
    size_t details;  /* how many have been sent */
} history_import;

static void tell_of_skipped(history_import *self, const json_t *report) {
    const json_t *skipped = json_field(report, "skipped");
    for (size_t i = 0; i < json_array_size(skipped); i++) {
        const json_t *row = json_array_get(skipped, i);
        const char *name = json_text_at(row, "name");
        if (json_object_get(self->skipped, name) == NULL) {
            json_object_set_new(self->skipped, name, json_true());
            import_print(stdout, text_format("Left out %s: %s", name, json_text_at(row, "reason")));
        }
    }
}

/* Returns the server's report, or NULL. A bot that the rankings lack has retired at the source. */
static json_t *send_answer(history_import *self, const buffer *answer, failure *why) {
    json_t *report =
        rest_post_file(&self->run->server, buffer_bytes(answer), why, "%s/imports?retired=%s",
                       self->run->ladder_path, self->has_rankings ? "true" : "false");
    tell_of_skipped(self, report);
    return report;
}

/* Returns the labels of the bots whose details the server wants, or NULL. */
static json_t *send_rankings(history_import *self, const buffer *answer, failure *why) {
    json_t *report = send_answer(self, answer, why);
    json_t *wanted = json_incref(json_field(report, "wanted"));
    if (report != NULL) {
        self->has_rankings = true;
        json_array_extend(self->run->loaded_ids, json_field(report, "bot_ids"));
        printf("The rankings have %zu bots: %lld are new here, and %zu have pairings to import.\n",
               json_array_size(self->run->loaded_ids),
               (long long)json_integer_at(report, "entered"), json_array_size(wanted));
        fflush(stdout);
    }
    json_decref(report);
    return wanted;
}

static bool send_details(history_import *self, const buffer *answer, size_t total, failure *why) {
    json_t *report = send_answer(self, answer, why);
    bool good = report != NULL;
    json_decref(report);
    self->details += good;
    if (good && self->details % 50 == 0) {
        printf("%zu of %zu\n", self->details, total);
        fflush(stdout);
    }
    return good;
}

/* Returns whether the import can go on. */
static bool note_failure(history_import *self, const char *what, failure *why) {
    failure_prefix(why, "%.300s", what);
    return import_note_failure(self->run, what, why);
}

static bool fetch_rankings(literumble_site *site, buffer *answer, size_t *count, failure *why) {
    if (!literumble_site_fetch(site, NULL, answer, why)) {
        return false;
    }
    literumble_answer found;
    bool good = literumble_read(buffer_bytes(answer), &found, why);
    *count = found.rows.count;
    literumble_free(&found);
    if (!good) {
        failure_prefix(why, "the rankings of the game \"%s\" (--game names another)", site->game);
    }
    return good;
}

static bool import_site(history_import *self, failure *why) {
    import_run *run = self->run;
    literumble_site site = literumble_site_open(run->web, run->literumble, run->game, run->ladder);
    buffer answer = {0};
    size_t count = 0;
    bool good = fetch_rankings(&site, &answer, &count, why);
    json_t *wanted = NULL;
    if (good && run->dry_run) {
        printf("The game %s has %zu bots.\n", site.game, count);
    } else if (good) {
        wanted = send_rankings(self, &answer, why);
        good = wanted != NULL;
    }
    for (size_t i = 0; good && i < json_array_size(wanted); i++) {
        const char *label = json_string_value(json_array_get(wanted, i));
        good = (literumble_site_fetch(&site, label, &answer, why) &&
                send_details(self, &answer, json_array_size(wanted), why)) ||
               note_failure(self, label, why);
    }
    json_decref(wanted);
    buffer_free(&answer);
    literumble_site_close(&site);
    return good;
}

typedef struct {
    char *path;
    bool is_details;
    int64_t latest_ms;
} saved_answer;

typedef LIST(saved_answer) saved_answers;

static bool names_game(const char *file_name, const char *game) {
    const char *at = strcasestr(file_name, game);
    return at != NULL && (at == file_name || strchr("_-. =", at[-1]) != NULL) &&
           strchr("_-. &", at[strlen(game)]) != NULL;
}

/* An answer does not say which game it is of, so only its file's name can. */
static bool is_of_other_game(const char *file_name, const char *game) {
    bool names_any = false;
    for (const preset *each = PRESETS; each->name != NULL; each++) {
        names_any = names_any || names_game(file_name, each->name);
    }
    return names_any && !names_game(file_name, game);
}

static bool add_saved(history_import *self, char *path, saved_answers *found, failure *why) {
    buffer content = {0};
    literumble_answer answer = {0};
    bool good = file_read(path, LITERUMBLE_MAX_BYTES, &content, why) &&
                literumble_read(buffer_bytes(&content), &answer, why);
    if (good) {
        LIST_ADD(found, (saved_answer){text_copy(path), answer.is_details, answer.latest_ms});
    }
    literumble_free(&answer);
    buffer_free(&content);
    return good || note_failure(self, path, why);
}

static bool is_saved_answer(const char *file_name) {
    return file_name[0] != '.' &&
           (text_has_extension(file_name, ".json") || text_starts_with(file_name, "Rankings") ||
            text_starts_with(file_name, "BotDetails"));
}

static bool list_saved(history_import *self, saved_answers *found, failure *why) {
    const import_run *run = self->run;
    const char *game = run->game == NULL ? run->ladder : run->game;
    DIR *folder = opendir(run->literumble);
    bool good = folder != NULL ||
                FAIL(why, FAILURE_INVALID, "%s is neither a URL nor a folder", run->literumble);
    size_t others = 0;
    for (struct dirent *entry = NULL; good && (entry = readdir(folder)) != NULL;) {
        if (is_saved_answer(entry->d_name) && is_of_other_game(entry->d_name, game)) {
            others++;
        } else if (is_saved_answer(entry->d_name)) {
            char *path = text_format("%s/%s", run->literumble, entry->d_name);
            good = add_saved(self, path, found, why);
            free(path);
        }
    }
    if (folder != NULL) {
        closedir(folder);
    }
    if (others > 0) {
        printf("Passed over %zu files that are named for another game than %s; --game chooses.\n",
               others, game);
    }
    return good &&
           (found->count > 0 ||
            FAIL(why, FAILURE_INVALID, "%s has no answer of %s's as .json", run->literumble, game));
}

/* Rankings first. The newest come first too, since the first version of a bot is the active one. */
static int compare_saved(const void *left, const void *right) {
    const saved_answer *a = left;
    const saved_answer *b = right;
    if (a->is_details != b->is_details) {
        return a->is_details - b->is_details;
    }
    return a->latest_ms != b->latest_ms
               ? (a->latest_ms < b->latest_ms) - (a->latest_ms > b->latest_ms)
               : strcmp(b->path, a->path);
}

static bool send_saved(history_import *self, const saved_answer *saved, size_t total,
                       failure *why) {
    if (self->run->dry_run) {
        import_print(stdout, text_format("%s: %s", saved->is_details ? "BotDetails" : "Rankings",
                                         saved->path));
        return true;
    }
    buffer content = {0};
    bool good = file_read(saved->path, LITERUMBLE_MAX_BYTES, &content, why);
    if (good && saved->is_details) {
        good = send_details(self, &content, total, why);
    } else if (good && !self->has_rankings) {
        json_decref(send_rankings(self, &content, why));
        good = self->has_rankings;
    }
    buffer_free(&content);
    return good;
}

static bool import_saved(history_import *self, failure *why) {
    saved_answers found = {0};
    bool good = list_saved(self, &found, why);
    if (good) {
        qsort(found.items, found.count, sizeof *found.items, compare_saved);
    }
    for (size_t i = 0; i < found.count; i++) {
        good = good && send_saved(self, &found.items[i], found.count, why);
        free(found.items[i].path);
    }
    free(found.items);
    return good;
}

bool import_literumble(import_run *run, failure *why) {
    history_import self = {run, .skipped = json_object()};
    bool is_link = text_starts_with(run->literumble, "http://") ||
                   text_starts_with(run->literumble, "https://");
    bool good = is_link ? import_site(&self, why) : import_saved(&self, why);
    if (!run->dry_run && (good || self.has_rankings)) {
        printf("Imported the pairings of %zu bots, failed %zu.%s\n", self.details,
               json_array_size(run->failed), good ? "" : " Run it again to go on from there.");
    }
    json_decref(self.skipped);
    return good;
}
