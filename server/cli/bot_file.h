/* A bot that a command line gives as a file: a jar, a zip or a folder, perhaps with ":NAME". */
#pragma once

#include "archive/package.h"

bool bot_file_is_meant(const char *argument);

/* Both append the bytes that an upload of it would have to `jar`. `robot` may be NULL. */
bot_package *bot_file_read(const char *path, const char *robot, int java_release, buffer *jar,
                           failure *why);
bot_package *bot_file_read_argument(const char *argument, int java_release, buffer *jar,
                                    failure *why);
