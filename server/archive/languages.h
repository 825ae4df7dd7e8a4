/* Telling what a file is written in, and what to say about a language that we do not build. */
#pragma once

#include "archive/jar.h"

/*
 * The name under which a file that came alone is read: its own, or one that fits its content. A new
 * string; or NULL for an archive, and for what is nothing that we know.
 */
char *languages_name_loose_file(bytes content, const char *given_name);

/* If the files are in such a language, says what to upload instead, and returns true. */
bool languages_refuse(const file_set *files, failure *why);

/* The same for the files of a Tank Royale bot, which lie below `folder`. */
bool languages_refuse_native(const file_set *files, const char *folder, failure *why);
