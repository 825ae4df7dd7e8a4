/* The jars that every robot's JVM starts with: our peer, the Robocode API, and shared libraries. */
#pragma once

#include "base/memory.h"
#include "pool/sandbox.h"

enum { CLASS_PATH_MAX_LIBRARIES = 32 };

/* They are read once, so that a match never meets a half-upgraded file. */
typedef struct {
    size_t count;
    struct {
        char *path; /* inside the sandbox */
        buffer content;
    } jars[2 + CLASS_PATH_MAX_LIBRARIES];
    buffer joined; /* the paths, as Java takes them */
} class_path;

/* ROBOCODE_JAR, or else where Debian's package puts it. */
const char *class_path_api_jar(void);

/* `libraries` is a folder of jars, or NULL. Free the class path even after a failure. */
bool class_path_load(class_path *classes, const char *libraries, failure *why);
void class_path_free(class_path *classes);
