/* Passwords, kept as Argon2id hashes. */
#pragma once

#include "api/exchange.h"

/* Reads and hashes the body's "password". Leaves the hash empty if there is none. */
bool password_read_new(exchange *call, char hash[PASSWORD_HASH_BYTES]);

bool password_matches(const char *hash, const char *password);

/* Checks the body's "account" and "password". A refusal does not tell which was wrong. */
bool password_identify(exchange *call, int64_t *account_id);
