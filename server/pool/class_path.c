#include "pool/class_path.h"

#include <dirent.h>
#include <stdlib.h>

#include "base/embed.h"
#include "base/files.h"
#include "base/text.h"

enum { MAX_JAR_BYTES = 64 * 1024 * 1024 };

EMBED_FILE(peer_jar, "peerhost/peer.jar")

/* Returns the buffer to fill. */
static buffer *add_jar(class_path *classes) {
    char *path = text_format("/host/%zu.jar", classes->count);
    buffer_printf(&classes->joined, "%s%s", classes->count > 0 ? ":" : "", path);
    classes->jars[classes->count].path = path;
    return &classes->jars[classes->count++].content;
}

const char *class_path_api_jar(void) {
    const char *chosen = getenv("ROBOCODE_JAR");
    return chosen != NULL && chosen[0] != '\0' ? chosen : "/usr/share/java/robocode.jar";
}

/* The manifest of Debian's jar names the whole engine, which the sandbox simply does not hold. */
static bool add_api(class_path *classes, failure *why) {
    return file_read(class_path_api_jar(), MAX_JAR_BYTES, add_jar(classes), why) ||
           FAIL(why, FAILURE_SYSTEM,
                "%s: install the robocode package, or point ROBOCODE_JAR at a robocode.jar",
                why->message);
}

static int is_jar(const struct dirent *entry) {
    return text_ends_with(entry->d_name, ".jar");
}

static bool add_libraries(class_path *classes, const char *folder, failure *why) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_jar, alphasort);
    if (count < 0) {
        failure_set_errno(why, "cannot list the robot libraries in %s", folder);
        why->kind = FAILURE_INVALID;
        return false;
    }
    bool added = count <= CLASS_PATH_MAX_LIBRARIES ||
                 FAIL(why, FAILURE_INVALID, "%s holds %d jars; the limit is %d robot libraries",
                      folder, count, CLASS_PATH_MAX_LIBRARIES);
    for (int i = 0; i < count; i++) {
        char *path = text_format("%s/%s", folder, entries[i]->d_name);
        added = added && file_read(path, MAX_JAR_BYTES, add_jar(classes), why);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return added;
}

bool class_path_load(class_path *classes, const char *libraries, failure *why) {
    *classes = (class_path){0};
    buffer_append(add_jar(classes), peer_jar().data, peer_jar().size);
    return add_api(classes, why) && (libraries == NULL || add_libraries(classes, libraries, why));
}

void class_path_free(class_path *classes) {
    for (size_t i = 0; i < classes->count; i++) {
        free(classes->jars[i].path);
        buffer_free(&classes->jars[i].content);
    }
    buffer_free(&classes->joined);
}
