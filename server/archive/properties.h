/* Java's properties format, which .properties, .team and .battle files all use. */
#pragma once

#include "archive/package.h"
#include "base/buffer.h"
#include "base/failure.h"
#include "base/memory.h"

enum { PROPERTIES_MAX_BYTES = 64 * 1024, PROPERTIES_MAX_ENTRIES = 1000 };

typedef struct {
    char *key, *value; /* valid UTF-8, without spaces at either end */
    int line;          /* where it starts, from 1 */
} property;

typedef LIST(property) properties;

/*
 * Java writes ISO-8859-1 with escapes; what editors save (UTF-8, UTF-16, Windows-1252) is read as
 * it was meant. Fails only on a file past a limit, and then leaves the list empty.
 */
bool properties_read(bytes content, properties *list, failure *why);
void properties_free(properties *list);

/* The last entry with this key, or NULL. */
const property *properties_find(const properties *list, const char *key);

/* That entry's value, or "". */
const char *properties_get(const properties *list, const char *key);

/* Takes the next item off a comma-separated value, which it cuts up; NULL when none is left. */
char *properties_next_item(char **rest);

/* Whether a version is one that a build tool was to fill in, such as "${project.version}". */
bool properties_is_placeholder(const char *value);

/* Whether it is a .properties file with a robot's keys. Libraries have others. */
bool properties_describe_robot(const package_file *file);

/*
 * Appends the file with the key set to this value, or taken out if that is NULL, and without a
 * version that is a placeholder. The key may be NULL. A file that needs no change keeps its bytes.
 */
bool properties_rewrite(bytes content, const char *key, const char *value, buffer *out,
                        failure *why);
