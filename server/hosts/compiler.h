/*
 * Building a robot from source, in a peer host of its own. Once that host has read the source it is
 * hostile, as any other is once a robot has run.
 */
#pragma once

#include <jansson.h>
#include <stdatomic.h>

#include "archive/jar.h"
#include "hosts/hosts.h"

enum { COMPILER_MAX_ERRORS = 100 };

/*
 * Takes a zip that is laid out as archive/assembly.h says, and appends the robot's jar, which holds
 * its source too. `stop` may be NULL.
 *
 * CODE_BUILD_FAILED is the source's fault. `errors`, a list, then gets a {file, line, column,
 * message, source} for each that the compiler found. Any other failure that is not the user's is
 * ours, and worth another try.
 */
bool compiler_build(host_supply *supply, bytes sources, const atomic_bool *stop, buffer *jar,
                    json_t *errors, failure *why);

/* The middle of that: from files as assembly_flatten() gives them to the class files. */
bool compiler_compile(host_supply *supply, const file_set *files, const atomic_bool *stop,
                      file_set *classes, json_t *errors, failure *why);
