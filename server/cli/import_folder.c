/* Importing a folder of hand-ins. */
#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/text.h"
#include "cli/import.h"

typedef struct {
    char *file_name;
    char *folded_name; /* of its bot */
    uint8_t fingerprint[SUBMISSION_FINGERPRINT_BYTES];
    json_t *on_trial; /* the bot, if it is yet to be entered */
} hand_in;

typedef struct {
    import_run *run;
    LIST(hand_in) taken;
} folder_import;

/* Two students' MyFirstRobot would otherwise become two versions of one bot. */
static bool check_is_first_of_its_name(const folder_import *self, const hand_in *new,
                                       const submission *bot, failure *why) {
    bool may_share_name = bot->version[0] != '\0' && self->run->tournament == NULL;
    for (size_t i = 0; !may_share_name && i < self->taken.count; i++) {
        const hand_in *earlier = &self->taken.items[i];
        if (text_equal(earlier->folded_name, new->folded_name) &&
            memcmp(earlier->fingerprint, new->fingerprint, sizeof new->fingerprint) != 0) {
            return FAIL(why, FAILURE_INVALID,
                        "%s holds another %s already; rename one of the two bots",
                        earlier->file_name, bot->name);
        }
    }
    return true;
}

/* Jars come from ladders by the thousand, and have long been tried. Anything else gets a trial. */
static bool load(folder_import *self, hand_in *new, const submission *bot, failure *why) {
    import_run *run = self->run;
    bool is_jar = bot->package != NULL && text_has_extension(new->file_name, ".jar");
    if (run->dry_run) {
        char *label = text_label(bot->name, bot->version);
        import_print(stdout,
                     is_jar ? text_copy(label) : text_format("%s from %s", label, new->file_name));
        free(label);
        return true;
    }
    json_t *uploaded = remote_upload(
        &run->server, bot,
        (upload_choices){.is_private_if_new = run->is_sealed, .wants_trial = !is_jar}, why);
    new->on_trial = is_jar ? NULL : uploaded;
    return is_jar ? import_enter(run, uploaded, NULL, why) : uploaded != NULL;
}

static bool take_file(folder_import *self, const char *path, const char *name, failure *why) {
    submission found;
    bool good = bot_read_path(&(bot_sources){0}, path, NULL, &found, why);
    if (good) {
        hand_in new = {.file_name = text_copy(name), .folded_name = text_fold(found.name)};
        memcpy(new.fingerprint, found.fingerprint, sizeof new.fingerprint);
        good = check_is_first_of_its_name(self, &new, &found, why) && load(self, &new, &found, why);
        if (good) {
            LIST_ADD(&self->taken, new);
        } else {
            failure_prefix(why, "%s", path);
            free(new.file_name);
            free(new.folded_name);
        }
    }
    submission_free(&found);
    return good;
}

static bool may_hold_a_bot(const char *path) {
    static const char *const EXTENSIONS[] = {".jar",  ".zip", ".java", ".java.txt", ".class",
                                             ".team", ".py",  ".kt",   ".scala",    ".cs",
                                             ".ts",   ".rar", ".7z",   ".gz"};
    bool found = file_is_folder(path);
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        found = found || text_has_extension(path, EXTENSIONS[i]);
    }
    return found;
}

/* A source file that holds no bot is a helper of those beside it. */
static bool take_entry(folder_import *self, const char *path, char *name, failure *why) {
    text_mend(name, strlen(name));
    if (!may_hold_a_bot(path)) {
        import_print(stderr, text_format("Passed over %s, which is no kind of bot.", name));
        return true;
    }
    if (take_file(self, path, name, why)) {
        return true;
    }
    if (why->code == CODE_NO_BOT &&
        (text_has_extension(path, ".java") || text_has_extension(path, ".py"))) {
        import_print(
            stderr, text_format("Passed over %s, which holds no robot, unless one uses it.", name));
        return true;
    }
    return import_note_failure(self->run, name, why);
}

static bool enter_after_trial(import_run *run, const hand_in *taken, failure *why) {
    json_t *bot = remote_await_trial(&run->server, json_incref(taken->on_trial), why);
    const char *outcome = json_string_value(json_field(json_field(bot, "trial"), "outcome"));
    if (outcome != NULL && !text_equal(outcome, "ok") && !run->force) {
        failure_set(why, FAILURE_INVALID,
                    "%s is bot %lld, but failed its trial (%s); --force passes over that",
                    json_text_at(bot, "name"), (long long)json_integer_at(bot, "id"), outcome);
        json_decref(bot);
        bot = NULL;
    }
    if (import_enter(run, bot, taken->file_name, why)) {
        return true;
    }
    failure_prefix(why, "%s", taken->file_name);
    return import_note_failure(run, taken->file_name, why);
}

/* A name that starts with a dot is a copy's by-product, such as macOS leaves. */
static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.' && !text_equal(entry->d_name, "__MACOSX");
}

/* All are uploaded before any trial is waited for, so that the trials are played side by side. */
bool import_folder(import_run *run, const char *folder, failure *why) {
    folder_import self = {.run = run};
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, alphasort);
    bool goes_on = true;
    bool has_any = false;
    for (int i = 0; i < count; i++) {
        char *path = text_format("%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/",
                                 entries[i]->d_name);
        has_any = has_any || may_hold_a_bot(path);
        goes_on = goes_on && take_entry(&self, path, entries[i]->d_name, why);
        free(path);
        free(entries[i]);
    }
    free(entries);
    for (hand_in *each = self.taken.items; each != LIST_END(&self.taken); each++) {
        goes_on = goes_on && (each->on_trial == NULL || enter_after_trial(run, each, why));
        json_decref(each->on_trial);
        free(each->file_name);
        free(each->folded_name);
    }
    free(self.taken.items);
    return goes_on && (has_any || FAIL(why, FAILURE_INVALID,
                                       "found no jar, zip, Java file or folder in %s", folder));
}
