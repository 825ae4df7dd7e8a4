/* Folders of compiled classes, as a compiler or an IDE leaves them. */
#pragma once

#include "archive/jar.h"

/*
 * Appends a jar of the folder, for package_read(). Each robot that lacks a .properties file is
 * given one. The folder may be the class path's root, a package in it, or a project around it.
 */
bool folder_make_jar(const char *folder, buffer *jar, failure *why);

/* Fills `files`, sorted, with what that jar would hold. The caller frees them in any case. */
bool folder_read(const char *folder, file_set *files, failure *why);
