/* The jars that every robot's JVM starts with: our peer, the Robocode API, and shared libraries. */
#pragma once

#include "base/memory.h"
#include "sandbox/sandbox.h"

enum { HOST_JARS_MAX_LIBRARIES = 32 };

/* They are read once, so that a match never meets a half-upgraded file. */
typedef struct {
    size_t count;
    struct {
        char *path; /* inside the sandbox */
        buffer content;
    } jars[3 + HOST_JARS_MAX_LIBRARIES];
    /* As Java takes them. On the boot path, classes load without Java code or verification. */
    buffer boot_path;  /* the peer and the API */
    buffer class_path; /* the libraries, and our compiler */
    buffer compiling;  /* the API and the libraries, a line each */
} host_jars;

/* ROBOCODE_JAR, or else the release of the API that is built in. */
const char *host_jars_describe_api(void);

/* `libraries` is a folder of jars, or NULL. Free the set even after a failure. */
bool host_jars_load(host_jars *set, const char *libraries, failure *why);
void host_jars_free(host_jars *set);
