/*
 * Every query passes through here. A statement stands in the .sql file beside its C file, and the
 * build makes it the constant SQL_NAME: see statements.awk.
 */
#pragma once

#include "base/json.h"
#include "base/memory.h"
#include "db/database.h"
#include "db/db_pool.h"

struct database {
    db_pool *pool;
    PGconn *transaction; /* NULL unless this handle came from db_begin() */

    bool is_shared_transaction; /* its owner ends it; db_begin() and db_end() do nothing */
};

/* A parameter. Values travel in binary, apart from the statement, and are never quoted. */
typedef struct {
    Oid type;
    bool is_null;
    bytes content; /* text and bytea */
    uint64_t word; /* numbers, in network order */
    void *owned;   /* freed by the query */
} sql_value;

sql_value sql_int(int64_t number);
sql_value sql_id(int64_t id);        /* 0 is NULL */
sql_value sql_real(double number);   /* NaN is NULL */
sql_value sql_time(int64_t time_ms); /* since 1970; 0 is NULL */
sql_value sql_bool(bool truth);
sql_value sql_text(const char *text);   /* NULL is NULL */
sql_value sql_folded(const char *text); /* as text_fold() makes it; NULL is NULL */
sql_value sql_bytes(bytes content);

/* A secret as it is stored. A fast hash suits long random ones, and lets an index find them. */
typedef struct {
    uint8_t sha256[32];
} sql_digest;
sql_value sql_hashed(const char *secret, sql_digest *room);

/* Releases the value, which goes as jsonb at full precision. */
sql_value sql_json(json_t *value);

/* Returns rows for sql_free(), or NULL with PostgreSQL's message and SQLSTATE in the failure. */
sql_rows *sql_query(database *db, const char *statement, const sql_value *values,
                    size_t value_count, failure *why);

#define SQL(db, why, statement, ...)                                                               \
    sql_query(db, statement, (const sql_value[]){__VA_ARGS__},                                     \
              COUNT_OF(((const sql_value[]){__VA_ARGS__})), why)

/* Runs statements that take no parameters, several at once if need be. */
bool sql_script(database *db, const char *statements, failure *why);

/* After a script that ends in COPY FROM stdin: its rows as lines of text, and then their end. */
bool sql_copy_row(database *transaction, bytes line, failure *why);
bool sql_copy_end(database *transaction, failure *why);

size_t sql_count(const sql_rows *rows);
void sql_free(sql_rows *rows);

/* These free the rows, and return whether the query that gave them succeeded. */
bool sql_done(sql_rows *rows);
bool sql_take_int(sql_rows *rows, const char *column, int64_t *number); /* 0 if there is no row */
bool sql_take_any(sql_rows *rows, bool *any);
bool sql_take_bytes(sql_rows *rows, const char *column, buffer *out); /* appends them */

/*
 * These free them too, and return NULL if it failed. An object's fields are its row's columns;
 * a jsonb column named "..." is spread out among them.
 */
json_t *sql_take_list(sql_rows *rows);
json_t *sql_take_column(sql_rows *rows); /* a list of the first column's values */
json_t *sql_take_object(sql_rows *rows); /* JSON's null if there is no row */

typedef struct {
    const sql_rows *rows;
    size_t index;
} sql_row;

/* NULL reads as zero, false, NULL or nothing. Text and bytes last as long as the rows do. */
int64_t row_int64(sql_row row, const char *column);
int row_int(sql_row row, const char *column);
double row_real(sql_row row, const char *column);
bool row_bool(sql_row row, const char *column);
int64_t row_time_ms(sql_row row, const char *column); /* since 1970 */
const char *row_text(sql_row row, const char *column);
bytes row_bytes(sql_row row, const char *column);
json_t *row_json(sql_row row, const char *column); /* a new reference */

/* Calls `visit` with each row of a query that may give too many to hold at once. */
bool sql_scan(database *transaction, const char *query, const sql_value *values, size_t value_count,
              void (*visit)(void *context, sql_row row), void *context, failure *why);
