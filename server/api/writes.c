#include "api/writes.h"

#include <sodium.h>
#include <string.h>

#include "base/text.h"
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
    hash_text(&hash, call->file_name);
    crypto_generichash_update(&hash, (const uint8_t *)buffer_text(&call->content),
                              call->content.size);
    crypto_generichash_final(&hash, digest, crypto_generichash_BYTES);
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
    receipt_id id = {call->token_id, key, {digest, sizeof digest}};
    receipt earlier;
    if (!store_open_receipt(call->db, &id, &earlier, &call->why)) {
        return false;
    }
    if (earlier.status == 0) {
        return target->handle(call) && keep_answer(call, &id);
    }
    call->replayed = true;
    call->status = earlier.status;
    call->content_type = "application/json";
    call->location = earlier.location;
    call->body = earlier.body;
    return true;
}

bool writes_run(exchange *call, const route *target) {
    store *transaction = store_begin(call->settings->db, &call->why);
    if (transaction == NULL) {
        return false;
    }
    const char *key = exchange_header(call, "Idempotency-Key");
    call->db = transaction;
    bool done = key == NULL ? target->handle(call) : run_once(call, target, key);
    call->db = call->settings->db;
    if (!done) {
        store_rollback(transaction);
        return false;
    }
    return store_commit(transaction, &call->why);
}
