#include "archive/participants.h"

#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/text.h"

/* Beside spaces, what a spreadsheet leaves around a cell. */
#define PADDING " \t\f\",;"

/* Text copied from a web page brings these along. */
static void mend_copied_text(const char *text, buffer *out) {
    static const char *const MENDS[][2] = {
        {"\r\n", "\n"}, {"\r", "\n"}, {"\xC2\xA0", " "}, {"\u202F", " "},  {"\u200B", ""},
        {"\uFEFF", ""}, {"\x1A", ""}, {"&amp;", "&"},    {"<nowiki>", ""}, {"</nowiki>", ""},
    };
    while (*text != '\0') {
        size_t i = 0;
        while (i < COUNT_OF(MENDS) && !text_starts_with(text, MENDS[i][0])) {
            i++;
        }
        bool is_plain = i == COUNT_OF(MENDS);
        buffer_append(out, is_plain ? text : MENDS[i][1], is_plain ? 1 : strlen(MENDS[i][1]));
        text += is_plain ? 1 : strlen(MENDS[i][0]);
    }
}

static char *trim(char *text) {
    text += strspn(text, PADDING);
    size_t length = strlen(text);
    while (length > 0 && strchr(PADDING, text[length - 1]) != NULL) {
        text[--length] = '\0';
    }
    return text;
}

/* Takes the link off the end of the line. It is found by its scheme, since it may hold commas. */
static char *take_url(char *line) {
    char *plain = strcasestr(line, "http://");
    char *secure = strcasestr(line, "https://");
    char *start = plain == NULL || (secure != NULL && secure < plain) ? secure : plain;
    if (start == NULL) {
        return NULL;
    }
    buffer url = {0};
    for (const char *at = trim(start); *at != '\0'; at++) {
        buffer_append(&url, *at == ' ' ? "%20" : at, *at == ' ' ? 3 : 1);
    }
    *start = '\0';
    return buffer_text(&url);
}

static participant parse_entry(char *line, int number) {
    participant entry = {.line = number, .url = take_url(line)};
    char *rest = trim(line);
    char *label = strsep(&rest, ",;");
    char *name = strsep(&label, " \t");
    entry.name = text_copy(name);
    entry.version = text_copy(label == NULL ? "" : trim(label));
    rest = rest == NULL ? NULL : trim(rest);
    if (entry.version[0] == '\0') {
        entry.fault = "it must start with a name, a space and a version";
    } else if (rest != NULL && (entry.url != NULL || rest[strspn(rest, "0123456789")] != '\0')) {
        entry.fault = "a comma and an http or https link must follow the version";
    } else if (rest == NULL && entry.url == NULL) {
        entry.fault = "it has no http or https link";
    }
    return entry;
}

static void add_entry(participant_list *list, char *text, int number) {
    text = trim(text);
    if (text[0] != '\0' && text[0] != '#') {
        LIST_ADD(list, parse_entry(text, number));
    }
}

/* Returns what follows an opening tag, which may have attributes; or NULL if there is none. */
static char *after_opening(char *text) {
    while ((text = strcasestr(text, "<pre")) != NULL) {
        text += strlen("<pre");
        text += *text == ' ' ? strcspn(text, ">\n") : 0;
        if (*text == '>') {
            return text + 1;
        }
    }
    return NULL;
}

/* An entry may share its line with either tag. Returns whether a block is open at the line's end.
 */
static bool read_line(participant_list *list, char *rest, int number, bool is_inside) {
    while (rest != NULL) {
        char *opened = is_inside ? rest : after_opening(rest);
        char *closing = opened == NULL ? NULL : strcasestr(opened, "</pre>");
        is_inside = opened != NULL && closing == NULL;
        rest = closing == NULL ? NULL : closing + strlen("</pre>");
        if (closing != NULL) {
            *closing = '\0';
        }
        if (opened != NULL) {
            add_entry(list, opened, number);
        }
    }
    return is_inside;
}

participant_list participants_parse(bytes content) {
    buffer decoded = {0};
    buffer text = {0};
    encoding_to_utf8(content, &decoded);
    mend_copied_text(buffer_text(&decoded), &text);
    participant_list list = {0};
    char *rest = buffer_text(&text);
    bool is_inside = after_opening(rest) == NULL; /* a list with no block is all entries */
    for (int number = 1; rest != NULL; number++) {
        is_inside = read_line(&list, strsep(&rest, "\n"), number, is_inside);
    }
    buffer_free(&decoded);
    buffer_free(&text);
    return list;
}

void participants_free(participant_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].name);
        free(list->items[i].version);
        free(list->items[i].url);
    }
    free(list->items);
    *list = (participant_list){0};
}
