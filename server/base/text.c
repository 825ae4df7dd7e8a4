#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/buffer.h"
#include "base/memory.h"

char *text_copy(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(memory_new(size, 1), text, size);
}

char *text_format_list(const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);

    size_t size = length < 0 ? 1 : (size_t)length + 1;
    char *text = memory_new(size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
    va_end(arguments);
    return text;
}

bool text_equal(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

bool text_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && text_equal(text + length - suffix_length, suffix);
}

const char *text_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash == NULL ? path : slash + 1;
}

char *text_folder(const char *path) {
    return text_format("%.*s", (int)(text_file_name(path) - path), path);
}

char *text_stem(const char *path) {
    const char *dot = strrchr(text_file_name(path), '.');
    return text_format("%.*s", (int)(dot == NULL ? strlen(path) : (size_t)(dot - path)), path);
}

bool text_ends_with_path(const char *path, const char *tail) {
    size_t start = strlen(path) - strlen(tail);
    return text_ends_with(path, tail) && (start == 0 || path[start - 1] == '/');
}

char *text_trim(char *text) {
    static const char NO_BREAK_SPACE[] = "\xC2\xA0";
    while (isspace((unsigned char)*text) || text_starts_with(text, NO_BREAK_SPACE)) {
        text += *text == NO_BREAK_SPACE[0] ? 2 : 1;
    }
    for (char *end = text + strlen(text); end > text; *end = '\0') {
        if (isspace((unsigned char)end[-1])) {
            end--;
        } else if (end - text >= 2 && text_equal(end - 2, NO_BREAK_SPACE)) {
            end -= 2;
        } else {
            break;
        }
    }
    return text;
}

bool text_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path);
    size_t extension_length = strlen(extension);
    return length > extension_length &&
           strcasecmp(path + length - extension_length, extension) == 0;
}

size_t text_index(const char *text, const char *const *list) {
    size_t index = 0;
    while (list[index] != NULL && !text_equal(text, list[index])) {
        index++;
    }
    return index;
}

bool text_is_among(const char *text, const char *const *list) {
    return list[text_index(text, list)] != NULL;
}

char *text_join(const char *const *list) {
    buffer words = {0};
    for (const char *const *word = list; *word != NULL; word++) {
        buffer_printf(&words, word == list ? "%s" : ", %s", *word);
    }
    return buffer_text(&words);
}

char *text_label(const char *name, const char *version) {
    return text_format("%s%s%s", name, version[0] == '\0' ? "" : " ", version);
}

static size_t valid_prefix(const char *text, size_t size) {
    size_t at = 0;
    while (at < size) {
        utf8proc_int32_t code = 0;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text + at,
                                                   (utf8proc_ssize_t)(size - at), &code);
        if (length < 0 || code == 0) {
            break;
        }
        at += (size_t)length;
    }
    return at;
}

bool text_is_valid(const char *text, size_t size) {
    return valid_prefix(text, size) == size;
}

void text_mend(char *text, size_t size) {
    for (size_t at = valid_prefix(text, size); at < size;
         at += valid_prefix(text + at, size - at)) {
        text[at] = '?';
    }
}

static bool consists_of(const char *text, const char *characters) {
    return text[0] != '\0' && text[strspn(text, characters)] == '\0';
}

char *text_fold(const char *text) {
    char *folded = (char *)utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)text);
    return folded != NULL ? folded : text_copy(text); /* which is then not UTF-8 */
}

void text_blank_controls(char *text) {
    for (unsigned char *c = (unsigned char *)text; *c != '\0'; c++) {
        if (c[0] == 0xC2 && c[1] >= 0x80 && c[1] < 0xA0) { /* the second range, in UTF-8 */
            c[0] = c[1] = ' ';
        } else if (*c < ' ' || *c == 0x7F) {
            *c = ' ';
        }
    }
}

bool text_to_integer(const char *text, int64_t *value) {
    char *end = NULL;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return consists_of(text, "-0123456789") && errno == 0 && *end == '\0';
}

bool text_to_number(const char *text, double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    return consists_of(text, "+-.0123456789eE") && *end == '\0' && isfinite(*value);
}

void text_list_add(text_list *list, char *owned) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    LIST_ADD(list, owned);
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void text_list_sort_unique(text_list *list) {
    if (list->count == 0) {
        return;
    }
    qsort(list->items, list->count, sizeof *list->items, compare_texts);
    size_t kept = 1;
    for (size_t i = 1; i < list->count; i++) {
        if (text_equal(list->items[i], list->items[kept - 1])) {
            free(list->items[i]);
        } else {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}

bool text_list_has(const text_list *sorted, const char *text) {
    return sorted->count > 0 && bsearch(&text, sorted->items, sorted->count, sizeof *sorted->items,
                                        compare_texts) != NULL;
}

void text_list_free(text_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i]);
    }
    free(list->items);
    *list = (text_list){0};
}

char *text_slug(const char *text, size_t max_bytes) {
    utf8proc_uint8_t *plain = NULL;
    utf8proc_map((const utf8proc_uint8_t *)text, 0, &plain,
                 UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                     UTF8PROC_STRIPMARK);
    char *slug = memory_new(max_bytes + 1, 1);
    size_t size = 0;
    for (const utf8proc_uint8_t *at = plain; at != NULL && *at != '\0' && size < max_bytes; at++) {
        if ((*at >= 'a' && *at <= 'z') || (*at >= '0' && *at <= '9')) {
            slug[size++] = (char)*at;
        } else if (*at < 0x80 && size > 0 && slug[size - 1] != '-') {
            slug[size++] = '-';
        }
    }
    if (size > 0 && slug[size - 1] == '-') {
        slug[size - 1] = '\0';
    }
    free(plain);
    return slug;
}

char *text_shorten(const char *text, size_t max_characters) {
    size_t count = 0;
    size_t kept = 0;
    for (size_t i = 0; text[i] != '\0'; i++) {
        bool begins_character = (text[i] & 0xC0) != 0x80;
        count += begins_character;
        kept = begins_character && count == max_characters ? i : kept;
    }
    return count <= max_characters ? text_copy(text) : text_format("%.*s\u2026", (int)kept, text);
}
