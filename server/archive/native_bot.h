/*
 * A zipped Tank Royale bot: a folder NAME with NAME.json and its code, or just that folder's files.
 * A team's file names its members' folders, which lie beside its own.
 */
#pragma once

#include <jansson.h>

#include "archive/jar.h"

/* They are unpacked into the bot's data folder, which must keep some room. */
enum { NATIVE_BOT_MAX_BYTES = 8 * 1024 * 1024, NATIVE_BOT_MAX_FILES = 1000 };

bool native_bot_is_among(const file_set *files);

/* {name, version, path, is_member} for each bot; none if any of their JSON files is unsound. */
json_t *native_bots_list(const file_set *files);

/*
 * `wanted` chooses among several, by name or by folder; it may be NULL. The package points into
 * `files`, and is fit for package_free() whether or not this succeeds.
 */
bool native_bot_read(const file_set *files, const char *wanted, bot_package *package, failure *why);

/* Refuses a name or version that is blank, too long or not one line. */
bool native_bot_check_identity(const char *name, const char *version, failure *why);
