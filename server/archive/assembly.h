/*
 * Gathers what one bot needs out of a project, and nothing else. The files are laid out as a small
 * project of their own, which gives the same bot when it is read again:
 *
 *   java/       the source, by package
 *   classes/    class files, its own and its libraries'
 *   resources/  descriptions, data and other files
 *   jars/       the jars of a team's members
 *
 * Without the first part of each path, and once the source is compiled, they are the bot's jar.
 */
#pragma once

#include "archive/project.h"

#define ASSEMBLY_SOURCES "java/"
#define ASSEMBLY_CLASSES "classes/"
#define ASSEMBLY_RESOURCES "resources/"
#define ASSEMBLY_JARS "jars/"

/* Each adds to `files`, which the caller then puts in order with file_set_sort_unique(). */
bool assembly_add_robot(project *from, const project_class *robot, file_set *files, failure *why);
bool assembly_add_team_file(const char *name, bytes content, file_set *files, failure *why);

/* The files of a bot's jar that new source for it does not replace, without the bot's version. */
bool assembly_add_base(bytes jar, file_set *files, failure *why);

bool assembly_has_source(const file_set *files);

/* Adds the files to `jar` under the paths that they have there. */
void assembly_flatten(const file_set *files, file_set *jar);
