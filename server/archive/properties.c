#include "archive/properties.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include "base/encoding.h"
#include "base/text.h"

#define BLANKS " \t\f"
#define LINE_ENDS "\r\n"

typedef struct {
    const char *at;
    int line;
} cursor;

static void skip_line_end(cursor *in) {
    if (*in->at != '\0') {
        in->at += text_starts_with(in->at, "\r\n") ? 2 : 1;
        in->line++;
    }
}

/* Takes one entry's text, joining each line that ends in an unescaped backslash to the next. */
static void take_entry(cursor *in, buffer *entry) {
    for (bool continued = true; continued;) {
        in->at += strspn(in->at, BLANKS);
        size_t length = strcspn(in->at, LINE_ENDS);
        size_t backslashes = 0;
        while (backslashes < length && in->at[length - 1 - backslashes] == '\\') {
            backslashes++;
        }
        bool comment = entry->size == 0 && (*in->at == '#' || *in->at == '!');
        continued = !comment && backslashes % 2 == 1;
        buffer_append(entry, in->at, comment ? 0 : length - continued);
        in->at += length;
        skip_line_end(in);
    }
}

static bool read_unit_escape(const char *at, uint16_t *unit) {
    char digits[5] = {0};
    if (!text_starts_with(at, "\\u") || strnlen(at + 2, 4) < 4) {
        return false;
    }
    memcpy(digits, at + 2, 4);
    *unit = (uint16_t)strtoul(digits, NULL, 16);
    return strspn(digits, "0123456789abcdefABCDEF") == 4;
}

/* Appends what the escape at `at` stands for, and returns its length. */
static size_t put_escape(buffer *out, const char *at) {
    static const char LETTERS[] = "tnrf";
    uint16_t units[2];
    if (read_unit_escape(at, &units[0])) {
        bool is_pair =
            U16_IS_LEAD(units[0]) && read_unit_escape(at + 6, &units[1]) && U16_IS_TRAIL(units[1]);
        encoding_units_to_utf8(units, is_pair ? 2 : 1, out);
        return is_pair ? 12 : 6;
    }
    if (at[1] == '\0') {
        return 1;
    }
    const char *letter = strchr(LETTERS, at[1]);
    buffer_append(out, letter == NULL ? &at[1] : &"\t\n\r\f"[letter - LETTERS], 1);
    return 2;
}

/* Takes text up to the first unescaped character of `stops`, and returns it as a new string. */
static char *take_unescaped(const char **at, const char *stops) {
    buffer plain = {0};
    while (strchr(stops, **at) == NULL) {
        if (**at == '\\') {
            *at += put_escape(&plain, *at);
        } else {
            buffer_append(&plain, (*at)++, 1);
        }
    }
    char *text = text_copy(text_trim(buffer_text(&plain)));
    buffer_free(&plain);
    return text;
}

static property split_entry(const char *at, int line) {
    char *key = take_unescaped(&at, "=:" BLANKS);
    at += strspn(at, BLANKS);
    at += *at == '=' || *at == ':';
    return (property){key, take_unescaped(&at, ""), line};
}

bool properties_read(bytes content, properties *list, failure *why) {
    *list = (properties){0};
    if (content.size > PROPERTIES_MAX_BYTES) {
        return FAIL(why, FAILURE_TOO_LARGE, "the file is larger than the limit of %d KiB",
                    PROPERTIES_MAX_BYTES / 1024);
    }
    buffer text = {0};
    buffer entry = {0};
    encoding_to_utf8(content, &text);
    for (cursor in = {buffer_text(&text), 1};
         *in.at != '\0' && list->count <= PROPERTIES_MAX_ENTRIES; entry.size = 0) {
        int line = in.line;
        take_entry(&in, &entry);
        if (entry.size > 0) {
            LIST_ADD(list, split_entry(buffer_text(&entry), line));
        }
    }
    buffer_free(&entry);
    buffer_free(&text);
    if (list->count > PROPERTIES_MAX_ENTRIES) {
        properties_free(list);
        return FAIL(why, FAILURE_TOO_LARGE, "the file has more than the limit of %d entries",
                    PROPERTIES_MAX_ENTRIES);
    }
    return true;
}

void properties_free(properties *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].key);
        free(list->items[i].value);
    }
    free(list->items);
    *list = (properties){0};
}

const property *properties_find(const properties *list, const char *key) {
    for (size_t i = list->count; i > 0; i--) {
        if (text_equal(list->items[i - 1].key, key)) {
            return &list->items[i - 1];
        }
    }
    return NULL;
}

const char *properties_get(const properties *list, const char *key) {
    const property *entry = properties_find(list, key);
    return entry == NULL ? "" : entry->value;
}

char *properties_next_item(char **rest) {
    while (*rest != NULL) {
        char *item = text_trim(strsep(rest, ","));
        if (*item != '\0') {
            return item;
        }
    }
    return NULL;
}

bool properties_is_placeholder(const char *value) {
    return strstr(value, "${") != NULL || (value[0] == '@' && text_ends_with(value, "@"));
}

bool properties_describe_robot(const package_file *file) {
    return text_ends_with(file->path, ".properties") &&
           memmem(file->content.data, file->content.size, "robot.", strlen("robot.")) != NULL;
}

/* Robocode reads ISO-8859-1, so all but plain ASCII is escaped. */
static void append_escaped(buffer *out, const char *text, const char *special) {
    for (int32_t at = 0; text[at] != '\0';) {
        UChar32 character = 0;
        U8_NEXT_UNSAFE(text, at, character);
        if (character > 0xFFFF) {
            buffer_printf(out, "\\u%04x\\u%04x", U16_LEAD(character), U16_TRAIL(character));
        } else if (character < ' ' || character > '~' || strchr(special, character) != NULL) {
            buffer_printf(out, "\\u%04x", character);
        } else {
            buffer_printf(out, "%c", character);
        }
    }
}

static void append_entry(buffer *out, const char *key, const char *value) {
    append_escaped(out, key, "\\ =:#!");
    buffer_append(out, "=", 1);
    append_escaped(out, value, "\\");
    buffer_append(out, "\n", 1);
}

bool properties_rewrite(bytes content, const char *key, const char *value, buffer *out,
                        failure *why) {
    properties list;
    if (!properties_read(content, &list, why)) {
        return false;
    }
    size_t start = out->size;
    bool has_changed =
        key != NULL && !text_equal(properties_get(&list, key), value == NULL ? "" : value);
    for (size_t i = 0; i < list.count; i++) {
        const property *entry = &list.items[i];
        bool is_unfilled =
            text_ends_with(entry->key, ".version") && properties_is_placeholder(entry->value);
        has_changed = has_changed || is_unfilled;
        if (!is_unfilled && (key == NULL || !text_equal(entry->key, key))) {
            append_entry(out, entry->key, entry->value);
        }
    }
    if (!has_changed) {
        out->size = start;
        buffer_append(out, content.data, content.size);
    } else if (key != NULL && value != NULL) {
        append_entry(out, key, value);
    }
    properties_free(&list);
    return true;
}
