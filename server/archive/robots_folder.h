/* Finds a bot by name in folders like Robocode's `robots`: jars, and packages of loose files. */
#pragma once

#include "archive/catalog.h"
#include "base/text.h"

/*
 * Each returns the path of a jar or folder that holds the bot, which the caller frees; or NULL.
 * Among jars, a reference without a version means the highest.
 */

/* Looks only where the bot should be: in NAME_VERSION.jar, or in the folder of its package. */
char *robots_folder_find(const char *folder, bot_reference wanted);

/* Looks in the folders below too, and opens every jar, which takes a while in a large folder. */
char *robots_folder_search(const char *folder, bot_reference wanted);

/* Adds the `robots` folder of the Robocode that is installed there, and its development paths. */
void robots_folders_of_installation(const char *home, text_list *folders);
