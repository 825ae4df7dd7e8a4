#include "store/sql.h"

#include <assert.h>
#include <endian.h>
#include <sodium.h>
#include <string.h>

#include "base/text.h"

enum { MAX_PARAMETERS = 16, BINARY_FORMAT = 1 };

/* PostgreSQL's built-in types keep these numbers for good. */
enum {
    TYPE_BOOLEAN = 16,
    TYPE_BYTEA = 17,
    TYPE_BIGINT = 20,
    TYPE_INTEGER = 23,
    TYPE_TEXT = 25,
    TYPE_DOUBLE = 701,
    TYPE_TIMESTAMPTZ = 1184,
    TYPE_JSONB = 3802,
};

sql_value sql_int(int64_t number) {
    return (sql_value){.type = TYPE_BIGINT, .word = htobe64((uint64_t)number)};
}

sql_value sql_id(int64_t id) {
    sql_value value = sql_int(id);
    value.is_null = id == 0;
    return value;
}

sql_value sql_real(double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return (sql_value){.type = TYPE_DOUBLE, .word = htobe64(bits)};
}

sql_value sql_bool(bool truth) {
    static const uint8_t FORMS[] = {0, 1};
    return (sql_value){.type = TYPE_BOOLEAN, .content = {&FORMS[truth], 1}};
}

sql_value sql_text(const char *text) {
    return text == NULL ? (sql_value){.type = TYPE_TEXT, .is_null = true}
                        : (sql_value){.type = TYPE_TEXT, .content = bytes_of_text(text)};
}

sql_value sql_bytes(bytes content) {
    return (sql_value){.type = TYPE_BYTEA, .content = content.size ? content : bytes_of_text("")};
}

sql_value sql_hashed(const char *secret, sql_digest *room) {
    crypto_hash_sha256(room->sha256, (const uint8_t *)secret, strlen(secret));
    return sql_bytes((bytes){room->sha256, sizeof room->sha256});
}

char *sql_json_text(json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT);
    assert(text != NULL);
    json_decref(value);
    return text;
}

/* Lost connections, deadlocks, exhausted resources, shutdowns, and a server gone read-only. */
static bool may_pass(const char *sqlstate) {
    return text_starts_with(sqlstate, "08") || text_starts_with(sqlstate, "40") ||
           text_starts_with(sqlstate, "53") || text_starts_with(sqlstate, "57") ||
           text_equal(sqlstate, "25006");
}

static failure_kind kind_of(const char *sqlstate) {
    static const char UNIQUE_VIOLATION[] = "23505";
    if (text_equal(sqlstate, UNIQUE_VIOLATION)) {
        return FAILURE_CONFLICT;
    }
    return may_pass(sqlstate) ? FAILURE_UNAVAILABLE : FAILURE_SYSTEM;
}

static sql_rows *checked(PGconn *connection, PGresult *result, failure *why) {
    ExecStatusType status = PQresultStatus(result);
    if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK) {
        return result;
    }
    const char *sqlstate = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    if (sqlstate == NULL) {
        const char *cause = PQerrorMessage(connection);
        failure_set(why, FAILURE_UNAVAILABLE, "lost the database: %.*s", (int)strcspn(cause, "\n"),
                    cause);
    } else {
        failure_set(why, kind_of(sqlstate), "database error %s: %s", sqlstate,
                    PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY));
    }
    PQclear(result);
    return NULL;
}

static PGconn *acquire(store *db, failure *why) {
    return db->transaction != NULL ? db->transaction : connections_borrow(db->pool, why);
}

static void release(store *db, PGconn *connection) {
    if (db->transaction == NULL) {
        connections_return(db->pool, connection);
    }
}

static PGresult *execute(PGconn *connection, const char *statement, const sql_value *values,
                         size_t value_count) {
    assert(value_count <= MAX_PARAMETERS);
    Oid types[MAX_PARAMETERS] = {0};
    const char *contents[MAX_PARAMETERS] = {0};
    int sizes[MAX_PARAMETERS] = {0};
    int formats[MAX_PARAMETERS] = {0};
    for (size_t i = 0; i < value_count; i++) {
        const sql_value *value = &values[i];
        bytes word = {(const uint8_t *)&value->word, sizeof value->word};
        bytes content = value->content.data == NULL ? word : value->content;
        types[i] = value->type;
        contents[i] = value->is_null ? NULL : (const char *)content.data;
        sizes[i] = (int)content.size;
        formats[i] = BINARY_FORMAT;
    }
    return PQexecParams(connection, statement, (int)value_count, types, contents, sizes, formats,
                        BINARY_FORMAT);
}

sql_rows *sql_query(store *db, const char *statement, const sql_value *values, size_t value_count,
                    failure *why) {
    PGconn *connection = acquire(db, why);
    if (connection == NULL) {
        return NULL;
    }
    sql_rows *rows = checked(connection, execute(connection, statement, values, value_count), why);
    release(db, connection);
    return rows;
}

bool sql_script(store *db, const char *statements, failure *why) {
    PGconn *connection = acquire(db, why);
    if (connection == NULL) {
        return false;
    }
    sql_rows *rows = checked(connection, PQexec(connection, statements), why);
    release(db, connection);
    return sql_done(rows);
}

size_t sql_count(const sql_rows *rows) {
    return (size_t)PQntuples(rows);
}

void sql_free(sql_rows *rows) {
    PQclear(rows);
}

bool sql_done(sql_rows *rows) {
    bool succeeded = rows != NULL;
    sql_free(rows);
    return succeeded;
}

bool sql_take_int(sql_rows *rows, const char *column, int64_t *number) {
    *number = sql_count(rows) == 0 ? 0 : row_int64((sql_row){rows, 0}, column);
    return sql_done(rows);
}

bool sql_take_any(sql_rows *rows, bool *any) {
    *any = sql_count(rows) > 0;
    return sql_done(rows);
}

static Oid type_of(sql_row row, const char *column) {
    return PQftype(row.rows, PQfnumber(row.rows, column));
}

static bytes cell(sql_row row, const char *column, Oid type) {
    assert(type_of(row, column) == type);
    int index = (int)row.index;
    int field = PQfnumber(row.rows, column);
    if (PQgetisnull(row.rows, index, field)) {
        return (bytes){0};
    }
    return (bytes){(const uint8_t *)PQgetvalue(row.rows, index, field),
                   (size_t)PQgetlength(row.rows, index, field)};
}

static uint64_t cell_bits(sql_row row, const char *column, Oid type) {
    bytes content = cell(row, column, type);
    uint64_t bits = 0;
    for (size_t i = 0; i < content.size; i++) {
        bits = bits << 8 | content.data[i];
    }
    return bits;
}

int64_t row_int64(sql_row row, const char *column) {
    return type_of(row, column) == TYPE_INTEGER ? row_int(row, column)
                                                : (int64_t)cell_bits(row, column, TYPE_BIGINT);
}

int row_int(sql_row row, const char *column) {
    return (int32_t)cell_bits(row, column, TYPE_INTEGER);
}

double row_real(sql_row row, const char *column) {
    uint64_t bits = cell_bits(row, column, TYPE_DOUBLE);
    double number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

bool row_bool(sql_row row, const char *column) {
    return cell_bits(row, column, TYPE_BOOLEAN) != 0;
}

int64_t row_time_ms(sql_row row, const char *column) {
    const int64_t year_2000_ms = INT64_C(946684800000); /* PostgreSQL's epoch */
    int64_t time_us = (int64_t)cell_bits(row, column, TYPE_TIMESTAMPTZ);
    return time_us == 0 ? 0 : year_2000_ms + time_us / 1000;
}

/* libpq ends every value with a NUL, even a binary one. */
const char *row_text(sql_row row, const char *column) {
    return (const char *)cell(row, column, TYPE_TEXT).data;
}

bytes row_bytes(sql_row row, const char *column) {
    return cell(row, column, TYPE_BYTEA);
}

json_t *row_json(sql_row row, const char *column) {
    /* Binary jsonb is a version byte followed by the text. */
    bytes content = cell(row, column, TYPE_JSONB);
    return content.size == 0 ? NULL : json_loads((const char *)content.data + 1, 0, NULL);
}
