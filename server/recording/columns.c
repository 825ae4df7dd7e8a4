#include "recording/columns.h"

#include <stdlib.h>

#include "base/memory.h"

/* Enough for any miss, and too few for a sum with a prediction to overflow. */
enum { VARINT_MAX_BITS = 49 };

/* The gap of a column that has no misses left. */
#define ENDLESS UINT64_MAX

void varint_append(buffer *out, uint64_t number) {
    enum { LONGEST = 10 };
    if (out->capacity - out->size <= LONGEST) {
        buffer_extend(out, LONGEST);
        out->size -= LONGEST;
    }
    for (; number >= 0x80; number >>= 7) {
        out->data[out->size++] = (uint8_t)(number | 0x80);
    }
    out->data[out->size++] = (uint8_t)number;
}

bool varint_read(bytes *in, uint64_t *number) {
    *number = 0;
    for (int shift = 0; shift < VARINT_MAX_BITS && in->size > 0; shift += 7) {
        uint8_t digit = *in->data;
        *in = (bytes){in->data + 1, in->size - 1};
        *number |= (uint64_t)(digit & 0x7F) << shift;
        if (digit < 0x80) {
            return true;
        }
    }
    return false;
}

void columns_free(column_table *table) {
    for (size_t i = 0; i < table->count; i++) {
        buffer_free(&table->columns[i].written[STREAM_GAPS]);
        buffer_free(&table->columns[i].written[STREAM_MISSES]);
    }
    free(table->columns);
    *table = (column_table){0};
}

void columns_start_writing(column_table *table, size_t count) {
    if (table->count != count) {
        columns_free(table);
        table->count = count;
        table->columns = memory_new(count, sizeof(column));
    }
    table->faulty = false;
    for (column *at = table->columns; at < table->columns + count; at++) {
        at->gap = 0;
        at->choice = 0;
        at->written[STREAM_GAPS].size = 0;
        at->written[STREAM_MISSES].size = 0;
    }
}

size_t columns_stream_count(const column_table *table) {
    return STREAM_COUNT * table->count;
}

/* All the gaps come first, then all the misses, so that like compresses with like. */
bytes columns_stream(const column_table *table, size_t index) {
    return buffer_bytes(&table->columns[index % table->count].written[index / table->count]);
}

void columns_append_directory(const column_table *table, buffer *out) {
    for (size_t i = 0; i < columns_stream_count(table); i++) {
        varint_append(out, columns_stream(table, i).size);
    }
}

static uint64_t read_number(column_table *table, bytes *in) {
    uint64_t number = 0;
    if (!varint_read(in, &number)) {
        table->faulty = true;
    }
    return number;
}

static void read_gap(column_table *table, column *at) {
    bytes *gaps = &at->unread[STREAM_GAPS];
    at->gap = gaps->size == 0 ? ENDLESS : read_number(table, gaps);
}

void columns_start_reading(column_table *table, size_t count, bytes content) {
    *table = (column_table){true, false, count, memory_new(count, sizeof(column))};
    for (size_t i = 0; i < columns_stream_count(table); i++) {
        table->columns[i % count].unread[i / count].size = read_number(table, &content);
    }
    for (size_t i = 0; i < columns_stream_count(table); i++) {
        bytes *stream = &table->columns[i % count].unread[i / count];
        if (stream->size > content.size) {
            table->faulty = true;
            stream->size = 0;
        }
        stream->data = content.data;
        content = (bytes){content.data + stream->size, content.size - stream->size};
    }
    table->faulty = table->faulty || content.size > 0;
    for (size_t i = 0; i < count; i++) {
        read_gap(table, &table->columns[i]);
    }
}

bool columns_are_spent(const column_table *table) {
    for (const column *at = table->columns; at < table->columns + table->count; at++) {
        if (at->gap != ENDLESS || at->unread[STREAM_MISSES].size > 0) {
            return false;
        }
    }
    return !table->faulty;
}

/* Misses are numbered 1, -1, 2, -2 and so on, from 0. */
static void write_miss(column *at, milli miss) {
    varint_append(&at->written[STREAM_GAPS], at->gap);
    varint_append(&at->written[STREAM_MISSES], (uint64_t)(2 * (llabs(miss) - 1) + (miss < 0)));
    at->gap = 0;
}

static milli read_miss(column_table *table, column *at) {
    if (at->gap > 0) {
        at->gap -= at->gap != ENDLESS;
        return 0;
    }
    uint64_t number = read_number(table, &at->unread[STREAM_MISSES]);
    read_gap(table, at);
    milli size = (milli)(number / 2) + 1;
    return number % 2 == 0 ? size : -size;
}

milli columns_code_miss(column_table *table, column *at, milli predicted, milli value) {
    if (table->reading) {
        value = predicted + read_miss(table, at);
    } else {
        write_miss(at, value - predicted);
    }
    if (llabs(value) > MILLI_LIMIT) {
        table->faulty = true;
        return 0;
    }
    return value;
}

/*
 * A change of choice costs a miss of its own, so it is made only for a prediction that is right but
 * for rounding. This is the writer's policy, which may change without changing the format.
 */
static int choose(const milli *predictions, size_t count, milli value, int latest) {
    enum { ROUNDING = 2 };
    if (llabs(value - predictions[latest]) <= ROUNDING) {
        return latest;
    }
    for (size_t i = 0; i < count; i++) {
        if (llabs(value - predictions[i]) <= ROUNDING) {
            return (int)i;
        }
    }
    return 0;
}

milli columns_code_among(column_table *table, size_t index, const milli *predictions, size_t count,
                         milli value) {
    int *choice = &table->columns[index + 1].choice;
    int next = table->reading ? 0 : choose(predictions, count, value, *choice);
    *choice = (int)columns_code_below(table, index + 1, *choice, next, (int64_t)count);
    return columns_code(table, index, predictions[*choice], value);
}
