/* Reading what a query gave. */
#include "db/sql.h"

#include <assert.h>
#include <string.h>

#include "db/sql_types.h"

typedef struct {
    Oid type;
    bytes content; /* without data if it is NULL */
} cell;

static cell cell_at(sql_row row, int field) {
    int index = (int)row.index;
    cell found = {.type = PQftype(row.rows, field)};
    if (!PQgetisnull(row.rows, index, field)) {
        found.content = (bytes){(const uint8_t *)PQgetvalue(row.rows, index, field),
                                (size_t)PQgetlength(row.rows, index, field)};
    }
    return found;
}

static cell cell_of(sql_row row, const char *column, Oid type) {
    cell found = cell_at(row, PQfnumber(row.rows, column));
    assert(found.type == type || (type == TYPE_BIGINT && found.type == TYPE_INTEGER));
    return found;
}

static int64_t integer_in(cell source) {
    uint64_t bits = 0;
    for (size_t i = 0; i < source.content.size; i++) {
        bits = bits << 8 | source.content.data[i];
    }
    return source.type == TYPE_INTEGER ? (int32_t)bits : (int64_t)bits;
}

static double real_in(cell source) {
    int64_t bits = integer_in(source);
    double number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static int64_t time_in(cell source) {
    return source.content.data == NULL ? 0 : YEAR_2000_MS + integer_in(source) / 1000;
}

static json_t *json_in(cell source) {
    const char *form = (const char *)source.content.data;
    return form == NULL ? NULL : json_loads(form + 1, JSON_DECODE_ANY, NULL);
}

int64_t row_int64(sql_row row, const char *column) {
    return integer_in(cell_of(row, column, TYPE_BIGINT));
}

int row_int(sql_row row, const char *column) {
    return (int)integer_in(cell_of(row, column, TYPE_INTEGER));
}

double row_real(sql_row row, const char *column) {
    return real_in(cell_of(row, column, TYPE_DOUBLE));
}

bool row_bool(sql_row row, const char *column) {
    return integer_in(cell_of(row, column, TYPE_BOOLEAN)) != 0;
}

int64_t row_time_ms(sql_row row, const char *column) {
    return time_in(cell_of(row, column, TYPE_TIMESTAMPTZ));
}

/* libpq ends every value with a NUL, even a binary one. */
const char *row_text(sql_row row, const char *column) {
    return (const char *)cell_of(row, column, TYPE_TEXT).content.data;
}

bytes row_bytes(sql_row row, const char *column) {
    return cell_of(row, column, TYPE_BYTEA).content;
}

json_t *row_json(sql_row row, const char *column) {
    return json_in(cell_of(row, column, TYPE_JSONB));
}

static json_t *value_of(cell source) {
    switch (source.content.data == NULL ? InvalidOid : source.type) {
    case TYPE_BOOLEAN:
        return json_boolean(integer_in(source));
    case TYPE_INTEGER:
    case TYPE_BIGINT:
        return json_integer(integer_in(source));
    case TYPE_DOUBLE:
        return json_real(real_in(source));
    case TYPE_TIMESTAMPTZ:
        return json_timestamp(time_in(source));
    case TYPE_TEXT:
        return json_string((const char *)source.content.data);
    case TYPE_JSONB:
        return json_in(source);
    default:
        assert(source.content.data == NULL);
        return json_null();
    }
}

static json_t *object_of(sql_row row) {
    json_t *object = json_object();
    for (int field = 0; field < PQnfields(row.rows); field++) {
        const char *name = PQfname(row.rows, field);
        json_t *value = value_of(cell_at(row, field));
        if (strcmp(name, "...") == 0) {
            json_object_update_new(object, value);
        } else {
            json_object_set_new(object, name, value);
        }
    }
    return object;
}

static json_t *first_of(sql_row row) {
    return value_of(cell_at(row, 0));
}

static json_t *take_each(sql_rows *rows, json_t *(*convert)(sql_row row)) {
    json_t *list = rows == NULL ? NULL : json_array();
    for (sql_row row = {rows, 0}; row.index < sql_count(rows); row.index++) {
        json_array_append_new(list, convert(row));
    }
    sql_free(rows);
    return list;
}

json_t *sql_take_list(sql_rows *rows) {
    return take_each(rows, object_of);
}

json_t *sql_take_column(sql_rows *rows) {
    return take_each(rows, first_of);
}

json_t *sql_take_object(sql_rows *rows) {
    json_t *object = sql_count(rows) > 0 ? object_of((sql_row){rows, 0}) : json_null();
    return sql_done(rows) ? object : NULL;
}
