#include "hosts/runtimes.h"

#include <ctype.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/json.h"
#include "base/text.h"

char *runtime_find(const char *folder, bot_runtime runtime, failure *why) {
    char *wanted = text_format("%s/%s", folder, bot_runtime_name(runtime));
    char *found = realpath(wanted, NULL);
    if (found == NULL) {
        failure_set(why, FAILURE_SYSTEM,
                    "it needs Tank Royale's Bot API, and there is no %s; `make bot-runtimes` "
                    "installs it",
                    wanted);
    }
    free(wanted);
    return found;
}

/* pip marks the packages that were asked for, and not those that they brought along. */
static bool names_a_package(const char *folder, const char *entry) {
    char *mark = text_format("%s/%s/REQUESTED", folder, entry);
    bool found = text_ends_with(entry, ".jar") ||
                 (text_ends_with(entry, ".dist-info") && access(mark, F_OK) == 0);
    free(mark);
    return found && text_is_valid(entry, strlen(entry));
}

/* Both kinds are named "NAME-VERSION", and then their extension. */
static void add_package(const char *entry, json_t *description) {
    char *name = text_stem(entry);
    char *dash = strchr(name, '-');
    while (dash != NULL && !isdigit((unsigned char)dash[1])) {
        dash = strchr(dash + 1, '-');
    }
    json_t *version = json_string(dash == NULL ? "" : dash + 1);
    if (dash != NULL) {
        *dash = '\0';
    }
    if (text_starts_with(name, "robocode")) {
        json_object_set_new(description, "api_version", version);
    } else {
        json_object_set_new(json_field(description, "packages"), name, version);
    }
    free(name);
}

static json_t *describe(const char *path) {
    json_t *description = json_pack("{sn s{}}", "api_version", "packages");
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (names_a_package(path, entries[i]->d_name)) {
            add_package(entries[i]->d_name, description);
        }
        free(entries[i]);
    }
    free(entries);
    return description;
}

json_t *runtimes_describe(const char *folder) {
    json_t *all = json_object();
    for (bot_runtime runtime = 0; runtime < RUNTIME_COUNT; runtime++) {
        failure ignored;
        char *path = runtime_find(folder, runtime, &ignored);
        if (path != NULL) {
            json_object_set_new(all, bot_runtime_name(runtime), describe(path));
        }
        free(path);
    }
    return all;
}

char *runtime_list_packages(const json_t *description) {
    json_t *packages = json_field(description, "packages");
    size_t left = json_object_size(packages);
    buffer text = {0};
    for (void *at = json_object_iter(packages); at != NULL;
         at = json_object_iter_next(packages, at)) {
        left--;
        const char *separator = left == 1 ? " and " : ", ";
        buffer_printf(&text, "%s%s", json_object_iter_key(at), left == 0 ? "" : separator);
    }
    return buffer_text(&text);
}
