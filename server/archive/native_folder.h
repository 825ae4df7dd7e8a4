/* A Tank Royale bot on this machine's disk, where what it needs may lie outside its own folder. */
#pragma once

#include "archive/native_assembly.h"

/*
 * The folder of the bot that this file describes or starts, if that is laid out as the booter wants
 * it. A new string, or NULL.
 */
char *native_folder_of_file(const char *path);

/*
 * As native_assemble(), for files that were read from the folder `home`. It reads what the bot
 * wishes for too, and adds each such path to `borrowed`.
 */
bool native_assemble_on_disk(const char *home, const file_set *files, const char *path,
                             native_assembly *out, text_list *borrowed, failure *why);
