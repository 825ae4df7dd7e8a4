/* A Tank Royale bot's zip, as it is stored: the bot or team that it describes, and how to start it.
 */
#pragma once

#include "archive/jar.h"

/* They are unpacked into the bot's data folder, which must keep some room. */
enum { NATIVE_BOT_MAX_BYTES = 8 * 1024 * 1024, NATIVE_BOT_MAX_FILES = 1000 };

bool native_bot_is_among(const file_set *files);
bool native_bot_fits(const file_set *files);

/*
 * `wanted` chooses among several by name; it may be NULL. The package points into `files`, and is
 * fit for package_free() whether or not this succeeds.
 */
bool native_bot_read(const file_set *files, const char *wanted, bot_package *package, failure *why);

/* Adds to `changed` the description of a bot that native_bot_read() found, with this version. */
bool native_bot_give_version(const file_set *files, const bot_package *bot, const char *version,
                             file_set *changed, failure *why);
