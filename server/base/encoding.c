#include "base/encoding.h"

#include <stdlib.h>
#include <unicode/ucnv.h>
#include <unicode/ustring.h>

#include "base/memory.h"
#include "base/text.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD, MAX_BYTES_PER_UNIT = 3 };

const char *encoding_skip_mark(bytes *content) {
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = 0;
    const char *encoding = ucnv_detectUnicodeSignature((const char *)content->data,
                                                       (int32_t)content->size, &length, &status);
    if (encoding != NULL) {
        *content = (bytes){content->data + length, content->size - (size_t)length};
    }
    return encoding;
}

void encoding_units_to_utf8(uint16_t *units, int32_t count, buffer *out) {
    for (int32_t i = 0; i < count; i++) {
        units[i] = units[i] == 0 ? REPLACEMENT_CHARACTER : units[i];
    }
    UErrorCode status = U_ZERO_ERROR;
    int32_t capacity = count * MAX_BYTES_PER_UNIT;
    int32_t size = 0;
    u_strToUTF8WithSub((char *)buffer_extend(out, (size_t)capacity), capacity, &size, units, count,
                       REPLACEMENT_CHARACTER, NULL, &status);
    out->size -= (size_t)(capacity - size);
}

void encoding_to_utf8(bytes content, buffer *out) {
    const char *encoding = encoding_skip_mark(&content);
    const char *text = (const char *)content.data;
    if (encoding == NULL) {
        encoding = text_is_valid(text, content.size) ? "UTF-8" : "windows-1252";
    }
    UErrorCode status = U_ZERO_ERROR;
    UConverter *converter = ucnv_open(encoding, &status);
    int32_t capacity = 2 * (int32_t)content.size + 1; /* the most that ICU says it can need */
    UChar *units = memory_new((size_t)capacity, sizeof *units);
    int32_t count = ucnv_toUChars(converter, units, capacity, text, (int32_t)content.size, &status);
    encoding_units_to_utf8(units, U_SUCCESS(status) ? count : 0, out);
    free(units);
    ucnv_close(converter);
}
