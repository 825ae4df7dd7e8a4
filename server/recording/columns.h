/*
 * Columns of integers, each kept as its difference from a prediction.
 *
 * One call both writes and reads: a writer passes the value and gets it back, while a reader passes
 * anything and gets what was written. So a format is described once, and its two directions cannot
 * disagree. A fault is remembered in the table, and the values that follow it stay in range.
 */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "recording/milli.h"

/* Most predictions are right, so a column lists only the misses, as two streams of varints. */
enum {
    STREAM_GAPS,   /* how many right predictions came before each miss */
    STREAM_MISSES, /* by how much each missed */
    STREAM_COUNT
};

typedef struct {
    uint64_t gap; /* writing: right predictions since the last miss; reading: until the next */
    int choice;   /* the latest, in a column of choices */
    buffer written[STREAM_COUNT];
    bytes unread[STREAM_COUNT];
} column;

typedef struct {
    bool reading;
    bool faulty;
    size_t count;
    column *columns;
} column_table;

/* Readies `count` empty columns for writing, keeping any memory that the table has. */
void columns_start_writing(column_table *table, size_t count);

/* Readies `count` columns for reading from `content`, which must outlast them. */
void columns_start_reading(column_table *table, size_t count, bytes content);

/* Whether a reader has met no fault and has used up every column. */
bool columns_are_spent(const column_table *table);

void columns_free(column_table *table);

/* A written table's content is this directory, followed by each of its streams in turn. */
void columns_append_directory(const column_table *table, buffer *out);
size_t columns_stream_count(const column_table *table);
bytes columns_stream(const column_table *table, size_t index);

/* Unsigned LEB128. Reading returns false if the input ends first, or the number is huge. */
void varint_append(buffer *out, uint64_t number);
bool varint_read(bytes *in, uint64_t *number);

/* The slow half of columns_code(). */
milli columns_code_miss(column_table *table, column *at, milli predicted, milli value);

/* A value within MILLI_LIMIT. A prediction may be a few times larger. */
static inline milli columns_code(column_table *table, size_t index, milli predicted, milli value) {
    column *at = &table->columns[index];
    if (!table->reading && value == predicted) {
        at->gap++;
        return value;
    }
    return columns_code_miss(table, at, predicted, value);
}

/* A value from 0 up to but not including `bound`. */
static inline int64_t columns_code_below(column_table *table, size_t index, int64_t predicted,
                                         int64_t value, int64_t bound) {
    value = columns_code(table, index, predicted, value);
    if (value < 0 || value >= bound) {
        table->faulty = true;
        return 0;
    }
    return value;
}

/* A value with several predictions. The column after `index` records which of them is in use. */
milli columns_code_among(column_table *table, size_t index, const milli *predictions, size_t count,
                         milli value);
