/*
 * Gathers what one Tank Royale bot needs out of a project: its folder, its team's members, and the
 * Python packages and libraries around it. They keep their places relative to each other.
 */
#pragma once

#include "archive/jar.h"
#include "base/text.h"

/* Something that the bot may need, and that was not among the files. */
typedef struct {
    char *path; /* of a file, or of a folder if it ends in a slash */
    enum { WISH_MODULE, WISH_PACKAGE, WISH_MEMBER, WISH_LIBRARIES } kind;
} native_wish;

typedef struct {
    file_set files; /* as native_bot_read() takes them, with a description for each bot */
    LIST(native_wish) wishes;
} native_assembly;

/* `path` is that of the bot's native_entry. Free the assembly whatever the outcome. */
bool native_assemble(const file_set *files, const char *path, native_assembly *out, failure *why);
void native_assembly_free(native_assembly *assembly);
