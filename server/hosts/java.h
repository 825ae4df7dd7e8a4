/* Finds the Java installation that robots will run on: JAVA_HOME, or else the `java` on PATH. */
#pragma once

#include <limits.h>

#include "base/failure.h"

typedef struct {
    char home[PATH_MAX];
    int release; /* such as 17 */
} java_runtime;

bool java_find(java_runtime *java, failure *why);
