#include "db/sql.h"

#include <assert.h>
#include <endian.h>
#include <math.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "db/sql_types.h"

enum { MAX_PARAMETERS = 16, BINARY_FORMAT = 1, SCAN_ROWS = 10000 };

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
    return (sql_value){.type = TYPE_DOUBLE, .is_null = isnan(number), .word = htobe64(bits)};
}

sql_value sql_time(int64_t time_ms) {
    sql_value value = sql_int((time_ms - YEAR_2000_MS) * 1000);
    value.type = TYPE_TIMESTAMPTZ;
    value.is_null = time_ms == 0;
    return value;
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

sql_value sql_folded(const char *text) {
    char *folded = text == NULL ? NULL : text_fold(text);
    sql_value value = sql_text(folded);
    value.owned = folded;
    return value;
}

sql_value sql_hashed(const char *secret, sql_digest *room) {
    crypto_hash_sha256(room->sha256, (const uint8_t *)secret, strlen(secret));
    return sql_bytes((bytes){room->sha256, sizeof room->sha256});
}

sql_value sql_json(json_t *value) {
    buffer form = {0};
    buffer_append(&form, "\1", 1); /* binary jsonb is a version byte followed by the text */
    json_append_exact(&form, value);
    json_decref(value);
    return (sql_value){.type = TYPE_JSONB, .content = buffer_bytes(&form), .owned = form.data};
}

/*
 * Errors that say nothing against the statement, which may succeed later. Classes 58 and XX, of
 * failing disks and damaged data, are left out so that they are logged as errors.
 */
static bool may_pass(const char *sqlstate) {
    static const char *const PREFIXES[] = {
        "08",    /* a lost connection */
        "25006", /* a server that is read-only */
        "25P03", /* idle_in_transaction_session_timeout */
        "25P04", /* transaction_timeout */
        "40",    /* a deadlock, or a conflict with a standby's recovery */
        "53",    /* exhausted disk, memory or connections */
        "55006", /* an object that another session is using */
        "55P03", /* lock_timeout */
        "57",    /* a shutdown, or statement_timeout */
        "72000", /* old_snapshot_threshold */
    };
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++) {
        if (text_starts_with(sqlstate, PREFIXES[i])) {
            return true;
        }
    }
    return false;
}

static void report_error(const char *sqlstate, const char *message, failure *why) {
    failure_set(why, may_pass(sqlstate) ? FAILURE_UNAVAILABLE : FAILURE_SYSTEM,
                "database error %s: %s", sqlstate, message);
    if (text_equal(sqlstate, "23505")) {
        failure_set_code(why, CODE_DUPLICATE, "%s", why->message);
    } else if (text_equal(sqlstate, "53100")) {
        failure_set_code(why, CODE_DISK_FULL, "%s", why->message);
    }
}

static sql_rows *checked(PGconn *connection, PGresult *result, failure *why) {
    ExecStatusType status = PQresultStatus(result);
    if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK || status == PGRES_COPY_IN ||
        status == PGRES_EMPTY_QUERY) {
        return result;
    }
    const char *sqlstate = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    if (sqlstate == NULL) {
        const char *cause = PQerrorMessage(connection);
        failure_set(why, FAILURE_UNAVAILABLE, "lost the database: %.*s", (int)strcspn(cause, "\n"),
                    cause);
    } else {
        report_error(sqlstate, PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY), why);
    }
    PQclear(result);
    return NULL;
}

static PGconn *acquire(database *db, failure *why) {
    return db->transaction != NULL ? db->transaction : db_pool_borrow(db->pool, why);
}

static void release(database *db, PGconn *connection) {
    if (db->transaction == NULL) {
        db_pool_return(db->pool, connection);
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

sql_rows *sql_query(database *db, const char *statement, const sql_value *values,
                    size_t value_count, failure *why) {
    PGconn *connection = acquire(db, why);
    sql_rows *rows = NULL;
    if (connection != NULL) {
        rows = checked(connection, execute(connection, statement, values, value_count), why);
        release(db, connection);
    }
    for (size_t i = 0; i < value_count; i++) {
        free(values[i].owned);
    }
    return rows;
}

bool sql_script(database *db, const char *statements, failure *why) {
    PGconn *connection = acquire(db, why);
    if (connection == NULL) {
        return false;
    }
    sql_rows *rows = checked(connection, PQexec(connection, statements), why);
    release(db, connection);
    return sql_done(rows);
}

bool sql_copy_row(database *transaction, bytes line, failure *why) {
    PGconn *connection = transaction->transaction;
    return PQputCopyData(connection, (const char *)line.data, (int)line.size) == 1 ||
           sql_done(checked(connection, NULL, why));
}

bool sql_copy_end(database *transaction, failure *why) {
    PGconn *connection = transaction->transaction;
    PGresult *result = PQputCopyEnd(connection, NULL) == 1 ? PQgetResult(connection) : NULL;
    return sql_done(checked(connection, result, why));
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

bool sql_take_bytes(sql_rows *rows, const char *column, buffer *out) {
    if (sql_count(rows) > 0) {
        bytes content = row_bytes((sql_row){rows, 0}, column);
        buffer_append(out, content.data, content.size);
    }
    return sql_done(rows);
}

bool sql_scan(database *transaction, const char *query, const sql_value *values, size_t value_count,
              void (*visit)(void *context, sql_row row), void *context, failure *why) {
    char *opening = text_format("DECLARE scan NO SCROLL CURSOR FOR %s", query);
    bool good = sql_done(sql_query(transaction, opening, values, value_count, why));
    free(opening);
    for (size_t count = SCAN_ROWS; good && count == SCAN_ROWS;) {
        sql_rows *rows = sql_query(transaction, "FETCH 10000 FROM scan", NULL, 0, why);
        count = sql_count(rows);
        for (size_t index = 0; index < count; index++) {
            visit(context, (sql_row){rows, index});
        }
        good = sql_done(rows);
    }
    return good && sql_script(transaction, "CLOSE scan", why);
}
