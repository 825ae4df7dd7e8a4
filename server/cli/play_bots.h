/* Turns the BOT arguments of `tankard play`, and the names in a battle file, into packages. */
#pragma once

#include "archive/catalog.h"

enum { MAX_BOT_FOLDERS = 2 };

typedef struct {
    int java_release;
    int folder_count;
    const char *folders[MAX_BOT_FOLDERS]; /* where names are looked up, besides the samples */
} bot_sources;

/* Release the results with package_free(). */

/* `argument` is a jar or a folder of classes, either perhaps with ":NAME"; or else a name. */
bot_package *play_load_bot(const bot_sources *sources, const char *argument, failure *why);
bot_package *play_find_bot(const bot_sources *sources, bot_reference wanted, failure *why);
