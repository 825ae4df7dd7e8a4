/* Runs of bytes: borrowed (`bytes`) and owned (`buffer`). */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} bytes;

/* All zeros is an empty buffer. */
typedef struct {
    uint8_t *data;
    size_t size;
    size_t capacity;
} buffer;

bytes bytes_of_text(const char *text);
bool bytes_equal(bytes one, bytes other);
bool bytes_contain(bytes content, const char *text);
bool bytes_start_with(bytes content, const char *prefix);

/* Grows the buffer by `size` bytes and returns them for the caller to fill. */
uint8_t *buffer_extend(buffer *out, size_t size) __attribute__((returns_nonnull));

void buffer_append(buffer *out, const void *data, size_t size);
void buffer_printf(buffer *out, const char *format, ...) __attribute__((format(printf, 2, 3)));

void buffer_append_base64(buffer *out, bytes content);

/* Views of the content, valid until the buffer next changes. */
bytes buffer_bytes(const buffer *source);
char *buffer_text(buffer *source) __attribute__((returns_nonnull));

void buffer_free(buffer *owned);
