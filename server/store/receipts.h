/* The answers to requests that carried an Idempotency-Key, kept for a day. */
#pragma once

#include "base/buffer.h"
#include "store/store.h"

typedef struct {
    int64_t token_id;
    const char *key;
    bytes fingerprint; /* of the request */
} receipt_id;

typedef struct {
    int status;     /* 0 if the key is new */
    char *location; /* or NULL; the caller frees it, and the body */
    buffer body;
} receipt;

/*
 * Reserves a new key until the transaction ends, or reads the answer that an old one was given.
 * A key that was used for a different request is a FAILURE_INVALID.
 */
bool store_open_receipt(store *transaction, const receipt_id *id, receipt *earlier, failure *why);

/* Must follow the reservation of a new key, before the commit. */
bool store_fill_receipt(store *transaction, const receipt_id *id, const receipt *answer,
                        failure *why);
