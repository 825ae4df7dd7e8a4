/*
 * The outline of a Java source file: enough to tell which classes it declares, what they extend,
 * and which other files it may need. It never fails, since finding errors is the compiler's job.
 */
#pragma once

#include <stdbool.h>

#include "base/memory.h"
#include "base/text.h"

/* A top-level class, interface, enum or record. Names have slashes, as in "robocode/Robot". */
typedef struct {
    char *name;
    text_list parents; /* as they are written, the superclass first */
    bool is_public;
    bool is_concrete_class;
    bool needs_arguments; /* it has constructors, and each of them takes some */
} java_type;

typedef struct {
    char *package;     /* such as "voidious/gun/", or "" */
    text_list imports; /* one of a whole package ends with a slash */
    LIST(java_type) types;
    text_list words; /* each identifier once, sorted */
} java_source;

java_source java_source_read(const char *text);
void java_source_free(java_source *source);

bool java_source_has_word(const java_source *source, const char *word);

/* Whether the class, such as "a/b/C", is in its own package or in one that it names. */
bool java_source_may_see(const java_source *source, const char *class_name);

/* The class that it imports under this simple name, or NULL. */
const char *java_source_find_import(const java_source *source, const char *simple_name);
