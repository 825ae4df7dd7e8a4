/*
 * The files of a project, from a folder or from its zip, without those that no bot is made of:
 * hidden files, the folders of package managers, documents and films.
 */
#pragma once

#include "archive/jar.h"

bool project_path_is_ignored(const char *path);

/* Whether it is named as Robocode's packager names jars, such as "sample.Walls_1.0.jar". */
bool project_path_is_packaged_bot(const char *path);

/* Each of these fills `files`, sorted. The caller frees them whatever the outcome. */

bool project_files_unzip(bytes zip, jar_tally *tally, file_set *files, failure *why);
bool project_files_read_folder(const char *folder, file_set *files, failure *why);

/*
 * Adds a file that was named by itself, under its full path without the first slash, which
 * `*path_in_set` then holds. With it come the Java files that it may need: those of its own folder,
 * and of the packages that they import, with their descriptions and data.
 */
bool project_files_read_lone(const char *path, file_set *files, char **path_in_set, failure *why);
