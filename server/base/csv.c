#include "base/csv.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

static bool could_start_formula(const char *text) {
    /* The last four are the full-width forms, which East Asian editions of Excel accept. */
    static const char *const STARTS[] = {"=",  "+",      "-",      "@",      "\t",    "\r",
                                         "\n", "\uFF1D", "\uFF0B", "\uFF0D", "\uFF20"};
    text += strspn(text, " ");
    for (size_t i = 0; i < COUNT_OF(STARTS); i++) {
        if (text_starts_with(text, STARTS[i])) {
            return true;
        }
    }
    return false;
}

/* Where commas are decimal marks, a spreadsheet splits at semicolons, whatever our quotes say. */
static void append_text(buffer *out, const char *text) {
    const char *quote = text[strcspn(text, ",;\"\t\r\n")] == '\0' ? "" : "\"";
    buffer_printf(out, "%s", quote);
    for (const char *at = text; *at != '\0'; at++) {
        if ((at == text || at[-1] == ';') && could_start_formula(at + strspn(at, "\""))) {
            buffer_append(out, "'", 1);
        }
        buffer_append(out, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
    }
    buffer_printf(out, "%s", quote);
}

void csv_append_header(buffer *out, const char *const *columns) {
    for (const char *const *column = columns; *column != NULL; column++) {
        append_text(out, *column);
        buffer_printf(out, column[1] == NULL ? "\r\n" : ",");
    }
}

void csv_append_row(buffer *out, const char *const *columns, const json_t *object) {
    for (const char *const *column = columns; *column != NULL; column++) {
        json_t *value = json_field(object, *column);
        if (json_is_string(value)) {
            append_text(out, json_string_value(value));
        } else if (value != NULL) {
            json_append_new(out, json_incref(value), 0);
        }
        buffer_printf(out, column[1] == NULL ? "\r\n" : ",");
    }
}
