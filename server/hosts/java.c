#include "hosts/java.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"

enum { OLDEST_RELEASE = 17 };

#define HOW_TO_GET_JAVA "install default-jre-headless, or point JAVA_HOME at Java 17 or later"

/* The `java` on PATH is usually a chain of links that ends at HOME/bin/java. */
static bool find_home_on_path(char *home, failure *why) {
    char *program = file_find_program("java");
    bool found = program != NULL && realpath(program, home) != NULL;
    free(program);
    if (!found || !text_ends_with(home, "/bin/java")) {
        return FAIL(why, FAILURE_SYSTEM, "cannot find Java: " HOW_TO_GET_JAVA);
    }
    home[strlen(home) - strlen("/bin/java")] = '\0';
    return true;
}

static bool find_home(char *home, failure *why) {
    const char *chosen = getenv("JAVA_HOME");
    if (chosen == NULL || chosen[0] == '\0') {
        return find_home_on_path(home, why);
    }
    return realpath(chosen, home) != NULL || FAIL_ERRNO(why, "cannot use JAVA_HOME=%s", chosen);
}

/* Reads a line such as JAVA_VERSION="17.0.15" from the installation's release file; 0 if none. */
static int read_release(const char *home) {
    static const char KEY[] = "JAVA_VERSION=\"";
    char *path = text_format("%s/release", home);
    buffer content = {0};
    failure ignored;
    const char *line =
        file_read(path, 64 * 1024, &content, &ignored) ? strstr(buffer_text(&content), KEY) : NULL;
    long release = line == NULL ? 0 : strtol(line + strlen(KEY), NULL, 10);
    buffer_free(&content);
    free(path);
    return (int)release;
}

static bool has_jvm(const char *home) {
    char *path = text_format("%s/lib/server/libjvm.so", home);
    bool found = access(path, R_OK) == 0;
    free(path);
    return found;
}

bool java_find(java_runtime *java, failure *why) {
    if (!find_home(java->home, why)) {
        return false;
    }
    java->release = read_release(java->home);
    if (java->release < OLDEST_RELEASE || !has_jvm(java->home)) {
        return FAIL(why, FAILURE_SYSTEM, "%s does not hold a Java that robots can run on: %s",
                    java->home, HOW_TO_GET_JAVA);
    }
    return true;
}
