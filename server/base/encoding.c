#include "base/encoding.h"

#include <string.h>

#include "base/text.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

/* ISO-8859-1 has control codes from 0x80 to 0x9F, which nobody means. */
static const uint16_t WINDOWS_1252[32] = {
    0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178,
};

/* Appends a character as UTF-8, replacing those that text may not hold. */
static void put_character(buffer *out, uint32_t code) {
    static const uint8_t LEAD_MARKS[] = {0, 0xC0, 0xE0, 0xF0};
    if (code == 0 || (code >= 0xD800 && code <= 0xDFFF)) {
        code = REPLACEMENT_CHARACTER;
    }
    int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    uint8_t *at = buffer_extend(out, (size_t)trailing + 1);
    for (int i = trailing; i > 0; i--, code >>= 6) {
        at[i] = (uint8_t)(0x80 | (code & 0x3F));
    }
    at[0] = (uint8_t)(LEAD_MARKS[trailing] | code);
}

bool encoding_put_units(buffer *out, uint32_t unit, uint32_t next) {
    bool pair = (unit & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00;
    put_character(out, pair ? 0x10000 + ((unit & 0x3FF) << 10 | (next & 0x3FF)) : unit);
    return pair;
}

static uint32_t unit_at(bytes content, size_t at) {
    size_t high = content.data[0] == 0xFF; /* the byte order mark says which comes first */
    return at + 2 > content.size ? 0 : content.data[at + high] * 256U + content.data[at + 1 - high];
}

static bool skip_mark(bytes *content, const char *mark) {
    size_t size = strlen(mark);
    if (content->size < size || memcmp(content->data, mark, size) != 0) {
        return false;
    }
    *content = (bytes){content->data + size, content->size - size};
    return true;
}

void encoding_to_utf8(bytes content, buffer *out) {
    bytes rest = content;
    if (skip_mark(&rest, "\xFF\xFE") || skip_mark(&rest, "\xFE\xFF")) {
        for (size_t at = 2; at + 2 <= content.size; at += 2) {
            at += encoding_put_units(out, unit_at(content, at), unit_at(content, at + 2)) ? 2 : 0;
        }
        return;
    }
    skip_mark(&rest, "\xEF\xBB\xBF");
    if (text_is_valid((const char *)rest.data, rest.size)) {
        buffer_append(out, rest.data, rest.size);
        return;
    }
    for (size_t at = 0; at < rest.size; at++) {
        uint8_t code = rest.data[at];
        put_character(out, code >= 0x80 && code < 0xA0 ? WINDOWS_1252[code - 0x80] : code);
    }
}
