#include "store/tokens.h"

#include <sodium.h>

#include "base/text.h"
#include "store/sql.h"

char *token_make(const char *prefix) {
    uint8_t random[20];
    char hex[2 * sizeof random + 1];
    randombytes_buf(random, sizeof random);
    return text_format("%s_%s", prefix, sodium_bin2hex(hex, sizeof hex, random, sizeof random));
}

bool store_set_admin_token(store *db, const char *secret, bool replace, bool *was_set,
                           failure *why) {
    sql_digest digest;
    return sql_take_any(SQL(db, why,
                            "INSERT INTO token (name, sha256) SELECT 'admin', $1" SQL_IN_TURN(
                                "token") "    ON CONFLICT ON CONSTRAINT token_name_unique"
                                         "    DO UPDATE SET sha256 = $1 WHERE $2 RETURNING id",
                            sql_hashed(secret, &digest), sql_bool(replace)),
                        was_set);
}

bool store_find_token(store *db, const char *secret, int64_t *id, failure *why) {
    sql_digest digest;
    return sql_take_int(
        SQL(db, why, "SELECT id FROM token WHERE sha256 = $1", sql_hashed(secret, &digest)), "id",
        id);
}
