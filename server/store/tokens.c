#include "store/tokens.h"

#include <sodium.h>
#include <string.h>

#include "store/sql.h"

/* A fast hash suffices for long random secrets, and lets an index find them. */
static sql_value hashed(const char *secret, uint8_t digest[crypto_hash_sha256_BYTES]) {
    crypto_hash_sha256(digest, (const uint8_t *)secret, strlen(secret));
    return sql_bytes((bytes){digest, crypto_hash_sha256_BYTES});
}

bool store_set_admin_token(store *db, const char *secret, bool replace, bool *was_set,
                           failure *why) {
    uint8_t digest[crypto_hash_sha256_BYTES];
    return sql_take_any(SQL(db, why,
                            "INSERT INTO token (name, sha256) VALUES ('admin', $1)"
                            "    ON CONFLICT ON CONSTRAINT token_name_unique"
                            "    DO UPDATE SET sha256 = $1 WHERE $2 RETURNING id",
                            hashed(secret, digest), sql_bool(replace)),
                        was_set);
}

bool store_find_token(store *db, const char *secret, int64_t *id, failure *why) {
    uint8_t digest[crypto_hash_sha256_BYTES];
    return sql_take_int(
        SQL(db, why, "SELECT id FROM token WHERE sha256 = $1", hashed(secret, digest)), "id", id);
}
