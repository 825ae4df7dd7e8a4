#include "base/xml.h"

#include <string.h>

#include "base/text.h"

/* XML has no way to write control characters, or the two that end the basic plane. */
void xml_append_text(buffer *out, const char *text) {
    for (; *text != '\0'; text++) {
        if (text_starts_with(text, "\xEF\xBF\xBE") || text_starts_with(text, "\xEF\xBF\xBF")) {
            text += 2;
        } else if (strchr("&<>\"'", *text) != NULL) {
            buffer_printf(out, "&#%d;", *text);
        } else {
            buffer_append(out, (unsigned char)*text < ' ' ? " " : text, 1);
        }
    }
}

void xml_append_element(buffer *out, const char *name, const char *text) {
    buffer_printf(out, "<%s>", name);
    xml_append_text(out, text);
    buffer_printf(out, "</%s>\n", name);
}
