/* The Bot APIs and libraries on this machine, which deploy/bot-runtimes.sh installs. */
#pragma once

#include <jansson.h>

#include "archive/package.h"

/* Holds python/, a folder of packages, and java/, a folder of jars. */
#define RUNTIMES_DEFAULT_FOLDER "/usr/local/lib/tankard"

/* The full path of a runtime's own folder, as a new string. NULL with the cure if it is absent. */
char *runtime_find(const char *folder, bot_runtime runtime, failure *why);

/* {"api_version": VERSION or null, "packages": {NAME: VERSION}} for each that is there, by name. */
json_t *runtimes_describe(const char *folder);

/* What bots may import besides, as in "numpy and scipy"; "" if there is nothing. A new string. */
char *runtime_list_packages(const json_t *description);
