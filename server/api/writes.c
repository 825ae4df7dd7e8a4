#include "api/writes.h"

#include <sodium.h>
#include <string.h>

#include "base/text.h"
#include "store/audit.h"
#include "store/receipts.h"

enum { KEY_MAX_BYTES = 255 };

static void hash_text(crypto_generichash_state *hash, const char *text) {
    const uint8_t present = text != NULL;
    crypto_generichash_update(hash, &present, 1);
    if (text != NULL) {
        crypto_generichash_update(hash, (const uint8_t *)text, strlen(text) + 1);
    }
}

/* Covers what the request means: a form sent again has a new boundary, but the same file. */
static void fingerprint(exchange *call, const route *target,
                        uint8_t digest[crypto_generichash_BYTES]) {
    crypto_generichash_state hash;
    crypto_generichash_init(&hash, NULL, 0, crypto_generichash_BYTES);
    hash_text(&hash, call->method);
    hash_text(&hash, call->path);
    for (const char *const *name = target->parameters; *name != NULL; name++) {
        const char *value = exchange_parameter(call, *name);
        if (value != NULL) {
            hash_text(&hash, *name);
            hash_text(&hash, value);
        }
    }
    if (target->takes_password) {
        hash_text(&hash,
                  call->credential); /* which is not stored, so the digest helps no guesser */
    }
    hash_text(&hash, call->file_name);
    crypto_generichash_update(&hash, (const uint8_t *)buffer_text(&call->content),
                              call->content.size);
    crypto_generichash_final(&hash, digest, crypto_generichash_BYTES);
}

static json_t *request_without_secrets(const exchange *call, const route *target) {
    json_t *request = call->json == NULL ? json_object() : json_copy(call->json);
    const char *field = NULL;
    json_t *value = NULL;
    json_object_foreach(call->json, field, value) {
        if (text_ends_with(field, "password") || text_ends_with(field, "secret") ||
            text_equal(field, "invitation")) {
            json_object_set_new(request, field, json_string("(hidden)"));
        }
    }
    for (const char *const *name = target->parameters; *name != NULL; name++) {
        json_object_update_new(request, json_pack("{ss*}", *name, exchange_parameter(call, *name)));
    }
    return request;
}

static bool run_audited(exchange *call, const route *target) {
    bool done = target->handle(call);
    if (!done || !call->who.is_admin) {
        return done;
    }
    audit_entry entry = {call->who.account_id, call->method, call->path,
                         request_without_secrets(call, target), call->location};
    bool noted = store_add_audit(call->db, &entry, &call->why);
    json_decref(entry.request);
    return noted;
}

static bool keep_answer(exchange *call, const receipt_id *id) {
    buffer body = call->body_to_keep.size > 0 ? call->body_to_keep : call->body;
    return store_fill_receipt(call->db, id, &(receipt){call->status, call->location, body},
                              &call->why);
}

static bool run_once(exchange *call, const route *target, const char *key) {
    size_t key_size = strlen(key);
    if (key_size == 0 || key_size > KEY_MAX_BYTES || !text_is_valid(key, key_size)) {
        return REFUSE(call, MHD_HTTP_BAD_REQUEST, "Idempotency-Key must be text of 1 to %d bytes",
                      KEY_MAX_BYTES);
    }
    uint8_t digest[crypto_generichash_BYTES];
    fingerprint(call, target, digest);
    receipt_id id = {call->who.token_id, key, {digest, sizeof digest}};
    receipt earlier;
    if (!store_open_receipt(call->db, &id, &earlier, &call->why)) {
        return false;
    }
    if (earlier.status == 0) {
        return run_audited(call, target) && keep_answer(call, &id);
    }
    call->replayed = true;
    call->status = earlier.status;
    call->content_type = earlier.body.size == 0 ? NULL : "application/json";
    call->location = earlier.location;
    call->body = earlier.body;
    return true;
}

bool writes_run(exchange *call, const route *target) {
    store *transaction = store_begin(call->settings->db, &call->why);
    if (transaction == NULL) {
        return false;
    }
    /* A receipt belongs to a token, so one who registers or signs in by password gets none. */
    const char *key = call->who.token_id == 0 ? NULL : exchange_header(call, "Idempotency-Key");
    call->db = transaction;
    bool done = key == NULL ? run_audited(call, target) : run_once(call, target, key);
    call->db = call->settings->db;
    return store_end(transaction, done, &call->why);
}
