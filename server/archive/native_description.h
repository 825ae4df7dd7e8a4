/* The NAME.json that describes a Tank Royale bot or team. */
#pragma once

#include <jansson.h>

#include "archive/jar.h"

/* What the official booter assumes of a bot that has no description. */
#define NATIVE_DEFAULT_VERSION "0.0.1"
#define NATIVE_DEFAULT_AUTHOR "unknown"

enum { NATIVE_DESCRIPTION_MAX_BYTES = 64 * 1024 };

/* Whether it is one, or was meant as one. Other JSON files are data. */
bool native_description_is_meant(const file_set *files, const package_file *file);

/*
 * Gives it in today's spelling, or NULL. It has `name` and `authors`. Each field that the booter
 * knows is text or a list of text, and the others are kept as they are.
 */
json_t *native_description_read(bytes text, failure *why);

/* A copy that the Bot APIs accept, since they refuse long fields and want a version. */
json_t *native_description_for_api(const json_t *description);

/* A list's items with commas between, or a text field as it is. A new string. */
char *native_description_text(const json_t *description, const char *field);

/* Refuses a name or version that is blank, too long or not one line. */
bool native_check_identity(const char *name, const char *version, failure *why);
