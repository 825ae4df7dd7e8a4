#include "store/receipts.h"

#include "base/text.h"
#include "store/sql.h"

static bool forget_old_receipts(store *transaction, failure *why) {
    return sql_script(transaction,
                      "DELETE FROM receipt WHERE (token_id, key) IN ("
                      "  SELECT token_id, key FROM receipt"
                      "   WHERE created_at < now() - interval '1 day' FOR UPDATE SKIP LOCKED)",
                      why);
}

static void read_receipt(sql_row row, receipt *earlier) {
    const char *location = row_text(row, "location");
    bytes body = row_bytes(row, "body");
    earlier->status = row_int(row, "status");
    earlier->location = location == NULL ? NULL : text_copy(location);
    buffer_append(&earlier->body, body.data, body.size);
}

bool store_open_receipt(store *transaction, const receipt_id *id, receipt *earlier, failure *why) {
    *earlier = (receipt){0};
    if (!forget_old_receipts(transaction, why)) {
        return false;
    }
    /* Unlike DO NOTHING, the idle update returns the row, even one committed while we waited. */
    sql_rows *rows = SQL(transaction, why,
                         "INSERT INTO receipt (token_id, key, fingerprint) VALUES ($1, $2, $3)"
                         "    ON CONFLICT ON CONSTRAINT receipt_key DO UPDATE SET key = $2"
                         " RETURNING fingerprint = $3 AS same, status, location, body",
                         sql_int(id->token_id), sql_text(id->key), sql_bytes(id->fingerprint));
    bool same = rows != NULL && row_bool((sql_row){rows, 0}, "same");
    if (same) {
        read_receipt((sql_row){rows, 0}, earlier);
    }
    return sql_done(rows) &&
           (same ||
            FAIL(why, FAILURE_INVALID,
                 "the Idempotency-Key \"%s\" was already used for a different request", id->key));
}

bool store_fill_receipt(store *transaction, const receipt_id *id, const receipt *answer,
                        failure *why) {
    return sql_done(SQL(transaction, why,
                        "UPDATE receipt SET status = $3, location = $4, body = $5"
                        " WHERE token_id = $1 AND key = $2",
                        sql_int(id->token_id), sql_text(id->key), sql_int(answer->status),
                        sql_text(answer->location), sql_bytes(buffer_bytes(&answer->body))));
}
