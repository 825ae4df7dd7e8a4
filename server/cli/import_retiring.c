/* Retiring the bots that an import left out, which needs the user's word. */
#include "cli/import.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

/* A bot whose entry was bad stays in all its versions: the list may well have meant to keep it. */
static bool is_left_out(const import_run *run, const json_t *entry) {
    const char *name = json_text_at(entry, "name");
    for (size_t i = 0; i < json_array_size(run->failed); i++) {
        const char *start = json_string_value(json_array_get(run->failed, i));
        if (text_starts_with(start, name) && strchr("_.", start[strlen(name)]) != NULL) {
            return false;
        }
    }
    for (size_t i = 0; i < json_array_size(run->loaded_ids); i++) {
        if (json_equal(json_array_get(run->loaded_ids, i), json_field(entry, "bot_id"))) {
            return false;
        }
    }
    return true;
}

static bool is_confirmed(const import_run *run) {
    char answer[16] = "";
    if (!run->retire && isatty(STDIN_FILENO)) {
        printf("Retire them? [y/N] ");
        fflush(stdout);
        return fgets(answer, sizeof answer, stdin) != NULL &&
               (strcasecmp(answer, "y\n") == 0 || strcasecmp(answer, "yes\n") == 0);
    }
    return run->retire;
}

static bool offer_to_retire(import_run *run, const json_t *entries, failure *why) {
    printf("\nOn %s, but not in this import:\n", run->ladder);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        char *label = remote_label(json_array_get(entries, i));
        printf("  %s\n", label);
        free(label);
    }
    if (!is_confirmed(run)) {
        puts("They stay. To retire them, import again with --retire.");
        return true;
    }
    for (size_t i = 0; i < json_array_size(entries); i++) {
        if (!rest_delete(&run->server, why, "%s/entries/%lld", run->ladder_path,
                         (long long)json_integer_at(json_array_get(entries, i), "bot_id"))) {
            return false;
        }
    }
    printf("Retired %zu.\n", json_array_size(entries));
    return true;
}

bool import_retire_others(import_run *run, failure *why) {
    json_t *entries = rest_list(&run->server, why, "%s/entries?state=active", run->ladder_path);
    for (size_t i = json_array_size(entries); i-- > 0;) {
        if (!is_left_out(run, json_array_get(entries, i))) {
            json_array_remove(entries, i);
        }
    }
    bool good =
        entries != NULL && (json_array_size(entries) == 0 || offer_to_retire(run, entries, why));
    json_decref(entries);
    return good;
}
