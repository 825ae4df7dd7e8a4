/* Which file starts a Tank Royale bot. Its script is read for hints, and never run. */
#pragma once

#include "archive/jar.h"

/* "NAME" and this, beside a description, is what we have compiled of the bot's source. */
#define NATIVE_BUILT_JAR ".built.jar"

/* The source files that look as if they start a program. They point into a file set. */
typedef struct {
    const package_file *file;
    bool uses_api;
} native_starter;
typedef LIST(native_starter) native_starters;

native_starters native_starters_find(const file_set *files);

typedef struct {
    const file_set *files;
    const native_starters *starters;
    const char *folder; /* the bot's: "", or ending in a slash */
    const char *stem;   /* of its description's file name */
    const char *base;   /* as the description gives it, or else the stem */
} program_search;

/* Returns NULL with a message for the bot's author, if there is none or if it is in doubt. */
const package_file *native_program_find(const program_search *search, failure *why);

/* Whether the path, from a bot's folder down, goes through a folder of build output or of tests. */
bool native_path_is_by_product(const char *path);
