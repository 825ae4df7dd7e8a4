#include "http/writes.h"

#include <sodium.h>
#include <string.h>

#include "base/text.h"
#include "db/sql.h"
#include "http/routes.h"
#include "http/work_queue.h"
#include "http/writes.sql.h"

enum { KEY_MAX_BYTES = 255 };

static void hash_text(crypto_generichash_state *hash, const char *text) {
    const uint8_t present = text != NULL;
    crypto_generichash_update(hash, &present, 1);
    if (text != NULL) {
        crypto_generichash_update(hash, (const uint8_t *)text, strlen(text) + 1);
    }
}

/* Covers what the request means: a form sent again has a new boundary, but the same file. */
static void fingerprint(http_request *req, const route *target,
                        uint8_t digest[crypto_generichash_BYTES]) {
    crypto_generichash_state hash;
    crypto_generichash_init(&hash, NULL, 0, crypto_generichash_BYTES);
    hash_text(&hash, req->method);
    hash_text(&hash, req->path);
    for (const char *const *name = target->parameters; *name != NULL; name++) {
        const char *value = request_parameter(req, *name);
        if (value != NULL) {
            hash_text(&hash, *name);
            hash_text(&hash, value);
        }
    }
    if (target->cost == COST_PASSWORD) {
        hash_text(&hash, req->credential); /* which is not stored, so the digest helps no guesser */
    }
    hash_text(&hash, req->file_name);
    crypto_generichash_update(&hash, (const uint8_t *)buffer_text(&req->content),
                              req->content.size);
    crypto_generichash_final(&hash, digest, crypto_generichash_BYTES);
}

typedef struct {
    int64_t token_id;
    const char *key;
    bytes fingerprint; /* of the request */
} idempotency_key;

typedef struct {
    int status;     /* 0 if the key is new */
    char *location; /* or NULL; the caller frees it, and the body */
    buffer body;
} idempotency_record;

static bool forget_old_records(database *transaction, failure *why) {
    return sql_script(transaction, SQL_FORGET_OLD_RECORDS, why);
}

static void read_record(sql_row row, idempotency_record *earlier) {
    const char *location = row_text(row, "location");
    bytes body = row_bytes(row, "body");
    earlier->status = row_int(row, "status");
    earlier->location = location == NULL ? NULL : text_copy(location);
    buffer_append(&earlier->body, body.data, body.size);
}

/*
 * Reserves a new key until the transaction ends, or reads the answer that an old one was given.
 * A key that was used for a different request is a FAILURE_INVALID.
 */
static bool reserve_key(database *transaction, const idempotency_key *id,
                        idempotency_record *earlier, failure *why) {
    *earlier = (idempotency_record){0};
    if (!forget_old_records(transaction, why)) {
        return false;
    }
    /* Unlike DO NOTHING, the idle update returns the row, even one committed while we waited. */
    sql_rows *rows = SQL(transaction, why, SQL_RESERVE_KEY, sql_int(id->token_id),
                         sql_text(id->key), sql_bytes(id->fingerprint));
    bool same = rows != NULL && row_bool((sql_row){rows, 0}, "same");
    if (same) {
        read_record((sql_row){rows, 0}, earlier);
    }
    return sql_done(rows) &&
           (same ||
            FAIL(why, FAILURE_INVALID,
                 "the Idempotency-Key \"%s\" was already used for a different request", id->key));
}

/* Must follow the reservation of a new key, before the commit. */
static bool fill_record(database *transaction, const idempotency_key *id,
                        const idempotency_record *answer, failure *why) {
    return sql_done(SQL(transaction, why, SQL_FILL_RECORD, sql_int(id->token_id), sql_text(id->key),
                        sql_int(answer->status), sql_text(answer->location),
                        sql_bytes(buffer_bytes(&answer->body))));
}

static json_t *request_without_secrets(const http_request *req, const route *target) {
    json_t *request = req->json == NULL ? json_object() : json_copy(req->json);
    const char *field = NULL;
    json_t *value = NULL;
    json_object_foreach(req->json, field, value) {
        if (text_ends_with(field, "password") || text_ends_with(field, "secret") ||
            text_equal(field, "invitation")) {
            json_object_set_new(request, field, json_string("(hidden)"));
        }
    }
    for (const char *const *name = target->parameters; *name != NULL; name++) {
        json_object_update_new(request, json_pack("{ss*}", *name, request_parameter(req, *name)));
    }
    return request;
}

static bool keep_answer(http_request *req, const idempotency_key *id) {
    buffer body = req->body_to_keep.size > 0 ? req->body_to_keep : req->body;
    return fill_record(req->db, id, &(idempotency_record){req->status, req->location, body},
                       &req->why);
}

static bool run_audited(http_request *req) {
    return request_handle(req) &&
           (!(req->who.is_admin || req->who.is_organiser) || req->route->is_unrecorded ||
            sql_done(SQL(req->db, &req->why, SQL_ADD_AUDIT, sql_int(req->who.account_id),
                         sql_text(req->method), sql_text(req->path),
                         sql_json(request_without_secrets(req, req->route)),
                         sql_text(req->location))));
}

static bool run_once(http_request *req, const route *target, const char *key) {
    size_t key_size = strlen(key);
    if (key_size == 0 || key_size > KEY_MAX_BYTES || !text_is_valid(key, key_size)) {
        return FAIL_AS(&req->why, CODE_MALFORMED, "Idempotency-Key must be text of 1 to %d bytes",
                       KEY_MAX_BYTES);
    }
    uint8_t digest[crypto_generichash_BYTES];
    fingerprint(req, target, digest);
    idempotency_key id = {req->who.token_id, key, {digest, sizeof digest}};
    idempotency_record earlier;
    if (!reserve_key(req->db, &id, &earlier, &req->why)) {
        return false;
    }
    if (earlier.status == 0) {
        return run_audited(req) && keep_answer(req, &id);
    }
    req->replayed = true;
    req->status = earlier.status;
    req->content_type = earlier.body.size == 0 ? NULL : "application/json";
    req->location = earlier.location;
    req->body = earlier.body;
    return true;
}

static bool run_identified(http_request *req) {
    /* A record belongs to a token, so one who registers or signs in by password gets none. */
    const char *key = req->who.token_id == 0 || req->route->is_unrecorded
                          ? NULL
                          : request_header(req, "Idempotency-Key");
    return key == NULL ? run_audited(req) : run_once(req, req->route, key);
}

bool writes_run(http_request *req) {
    database *transaction = db_begin(req->settings->db, &req->why);
    if (transaction == NULL) {
        return false;
    }
    req->db = transaction;
    /* The headers may have come a minute ago, and a token or an account been withdrawn since. */
    return request_end_transaction(req, request_identify(req) && run_identified(req));
}
