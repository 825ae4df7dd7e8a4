#include "hosts/host_jars.h"

#include <dirent.h>
#include <stdlib.h>

#include "base/embed.h"
#include "base/files.h"
#include "base/text.h"
#include "base/version.h"

enum { MAX_JAR_BYTES = 64 * 1024 * 1024 };

EMBED_FILE(peer_jar, "peerhost/peer.jar")
EMBED_FILE(compiler_jar, "peerhost/compiler.jar")
EMBED_FILE(api_jar, "peerhost/robocode.api-" ROBOCODE_API_RELEASE ".jar")

/* Returns the buffer to fill. */
static buffer *add_jar(host_jars *set, buffer *list) {
    char *path = text_format("host/%zu.jar", set->count);
    buffer_printf(list, "%s%s", list->size > 0 ? ":" : "", path);
    set->jars[set->count].path = path;
    return &set->jars[set->count++].content;
}

/* One that robots are compiled against too. */
static buffer *add_public_jar(host_jars *set, buffer *list) {
    buffer *content = add_jar(set, list);
    buffer_printf(&set->compiling, "%s\n", set->jars[set->count - 1].path);
    return content;
}

static const char *chosen_api(void) {
    const char *path = getenv("ROBOCODE_JAR");
    return path != NULL && path[0] != '\0' ? path : NULL;
}

const char *host_jars_describe_api(void) {
    return chosen_api() != NULL ? chosen_api() : "release " ROBOCODE_API_RELEASE ", built in";
}

/* The manifest of Debian's jar names the whole engine, which the sandbox simply does not hold. */
static bool add_api(host_jars *set, failure *why) {
    buffer *content = add_public_jar(set, &set->boot_path);
    if (chosen_api() == NULL) {
        buffer_append(content, api_jar().data, api_jar().size);
        return true;
    }
    return file_read(chosen_api(), MAX_JAR_BYTES, content, why) ||
           FAIL(why, FAILURE_SYSTEM, "%s: unset ROBOCODE_JAR, or point it at a robocode.jar",
                why->message);
}

static int is_jar(const struct dirent *entry) {
    return text_has_extension(entry->d_name, ".jar");
}

static bool add_libraries(host_jars *set, const char *folder, failure *why) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_jar, alphasort);
    if (count < 0) {
        failure_set_errno(why, "cannot list the robot libraries in %s", folder);
        why->kind = FAILURE_INVALID;
        return false;
    }
    bool added = count <= HOST_JARS_MAX_LIBRARIES ||
                 FAIL(why, FAILURE_INVALID, "%s holds %d jars; the limit is %d robot libraries",
                      folder, count, HOST_JARS_MAX_LIBRARIES);
    for (int i = 0; i < count; i++) {
        char *path = text_format("%s/%s", folder, entries[i]->d_name);
        added = added && file_read(path, MAX_JAR_BYTES, add_public_jar(set, &set->class_path), why);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return added;
}

bool host_jars_load(host_jars *set, const char *libraries, failure *why) {
    *set = (host_jars){0};
    buffer_append(add_jar(set, &set->class_path), compiler_jar().data, compiler_jar().size);
    buffer_append(add_jar(set, &set->boot_path), peer_jar().data, peer_jar().size);
    return add_api(set, why) && (libraries == NULL || add_libraries(set, libraries, why));
}

void host_jars_free(host_jars *set) {
    for (size_t i = 0; i < set->count; i++) {
        free(set->jars[i].path);
        buffer_free(&set->jars[i].content);
    }
    buffer_free(&set->boot_path);
    buffer_free(&set->class_path);
    buffer_free(&set->compiling);
}
