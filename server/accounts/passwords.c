#include "accounts/passwords.h"

#include <sodium.h>
#include <string.h>

enum { SHORTEST = 8, LONGEST = 1024 };

_Static_assert(PASSWORD_HASH_BYTES == crypto_pwhash_argon2id_STRBYTES, "the hash must fit");

static bool make_hash(const char *password, char hash[PASSWORD_HASH_BYTES]) {
    int status = crypto_pwhash_argon2id_str(hash, password, strlen(password),
                                            crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
                                            crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE);
    return status == 0;
}

bool password_read_new(http_request *req, char hash[PASSWORD_HASH_BYTES]) {
    const json_t *given = json_field(req->json, "password");
    size_t length = json_string_length(given);
    hash[0] = '\0';
    if (given == NULL) {
        return true;
    }
    if (length < SHORTEST || length > LONGEST) {
        return FAIL(&req->why, FAILURE_INVALID, "password must be text of %d to %d bytes", SHORTEST,
                    LONGEST);
    }
    return make_hash(json_string_value(given), hash) ||
           FAIL(&req->why, FAILURE_SYSTEM, "there is no memory to hash a password");
}

bool password_matches(const char *hash, const char *password) {
    if (hash[0] == '\0') {
        char unused[PASSWORD_HASH_BYTES]; /* so that the time taken gives nothing away */
        make_hash(password, unused);
        return false;
    }
    return crypto_pwhash_argon2id_str_verify(hash, password, strlen(password)) == 0;
}
