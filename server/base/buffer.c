#include "base/buffer.h"

#include <sodium.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

bytes bytes_of_text(const char *text) {
    return (bytes){(const uint8_t *)text, strlen(text)};
}

bool bytes_equal(bytes one, bytes other) {
    return one.size == other.size && (one.size == 0 || memcmp(one.data, other.data, one.size) == 0);
}

bool bytes_start_with(bytes content, const char *prefix) {
    return content.size >= strlen(prefix) && memcmp(content.data, prefix, strlen(prefix)) == 0;
}

uint8_t *buffer_extend(buffer *out, size_t size) {
    /* The spare byte is for a terminator. */
    out->data = memory_reserve(out->data, &out->capacity, out->size + size + 1, 1);
    out->size += size;
    return out->data + out->size - size;
}

void buffer_append(buffer *out, const void *data, size_t size) {
    if (size > 0) {
        memcpy(buffer_extend(out, size), data, size);
    }
}

void buffer_printf(buffer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length <= 0) {
        return;
    }
    va_start(arguments, format);
    vsnprintf((char *)buffer_extend(out, (size_t)length), (size_t)length + 1, format, arguments);
    va_end(arguments);
}

bytes buffer_bytes(const buffer *source) {
    return (bytes){source->data, source->size};
}

char *buffer_text(buffer *source) {
    *buffer_extend(source, 0) = '\0';
    return (char *)source->data;
}

void buffer_free(buffer *owned) {
    free(owned->data);
    *owned = (buffer){0};
}

bool bytes_contain(bytes content, const char *text) {
    return content.size > 0 && memmem(content.data, content.size, text, strlen(text)) != NULL;
}

void buffer_append_base64(buffer *out, bytes content) {
    size_t room = sodium_base64_ENCODED_LEN(content.size, sodium_base64_VARIANT_ORIGINAL);
    sodium_bin2base64((char *)buffer_extend(out, room), room, content.data, content.size,
                      sodium_base64_VARIANT_ORIGINAL);
    out->size--; /* the NUL */
}
