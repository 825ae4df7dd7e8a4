/* Strings: making, checking and parsing them. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/memory.h"

/* These return a new string, which the caller frees. */
char *text_copy(const char *text) __attribute__((returns_nonnull));
char *text_format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
char *text_format_list(const char *format, va_list arguments)
    __attribute__((format(printf, 1, 0), returns_nonnull));

bool text_equal(const char *a, const char *b);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);

/* What follows the last slash. */
const char *text_file_name(const char *path);

/* A path up to and with its last slash, or without its extension. Each is a new string. */
char *text_folder(const char *path) __attribute__((returns_nonnull));
char *text_stem(const char *path) __attribute__((returns_nonnull));

/* Whether it ends in those whole parts: "a/b/c" ends in "b/c", but "ab/c" does not. */
bool text_ends_with_path(const char *path, const char *tail);

/* Takes one such as ".jar", and ignores case. */
bool text_has_extension(const char *path, const char *extension);

/* These look for the text in a list that NULL ends. The index is the NULL's if it is not there. */
size_t text_index(const char *text, const char *const *list);
bool text_is_among(const char *text, const char *const *list);

/* The words of such a list, with commas between, as a new string. */
char *text_join(const char *const *list) __attribute__((returns_nonnull));

/* "NAME VERSION", or the name alone if the version is empty, as a new string. */
char *text_label(const char *name, const char *version) __attribute__((returns_nonnull));

/* Whether the bytes are UTF-8 without NULs, as JSON and PostgreSQL both need. */
bool text_is_valid(const char *text, size_t size);

/* Makes them so, in place, by turning each offending byte into '?'. */
void text_mend(char *text, size_t size);

/*
 * The form in which texts are equal if they differ only in letter case or in how their characters
 * are composed: Unicode's NFKC_Casefold, in any locale. A new string.
 */
char *text_fold(const char *text) __attribute__((returns_nonnull));

/* Its ASCII letters and digits, without accents and in lower case, with hyphens for the rest. */
char *text_slug(const char *text, size_t max_bytes) __attribute__((returns_nonnull));

/* At most so many characters, the last an ellipsis if any are left out, as a new string. */
char *text_shorten(const char *text, size_t max_characters) __attribute__((returns_nonnull));

/* In place. No-break spaces count too: they come with text pasted from web pages. */
char *text_trim(char *text);

/* Turns control characters into spaces, so that the text is one harmless line on a terminal. */
void text_blank_controls(char *text);

/* Both accept a whole string only: no spaces, no trailing letters, nothing infinite. */
bool text_to_integer(const char *text, int64_t *value);
bool text_to_number(const char *text, double *value);

/* It owns its strings. */
typedef LIST(char *) text_list;

void text_list_add(text_list *list, char *owned);
void text_list_sort_unique(text_list *list);
bool text_list_has(const text_list *sorted, const char *text);
void text_list_free(text_list *list);
