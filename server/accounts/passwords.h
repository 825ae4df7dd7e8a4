/* Passwords, kept as Argon2id hashes. */
#pragma once

#include "http/request.h"

enum { PASSWORD_HASH_BYTES = 128 };

/* Reads and hashes the body's "password". Leaves the hash empty if there is none. */
bool password_read_new(http_request *req, char hash[PASSWORD_HASH_BYTES]);

bool password_matches(const char *hash, const char *password);
