/* API tokens. Only their hashes are kept. */
#pragma once

#include "store/store.h"

/* Makes this the admin token, unless there is one already and `replace` is false. */
bool store_set_admin_token(store *db, const char *secret, bool replace, bool *was_set,
                           failure *why);

/* The id is 0 if there is no such token. */
bool store_find_token(store *db, const char *secret, int64_t *id, failure *why);

/* A new secret, "PREFIX_" and random digits, which the caller frees. */
char *token_make(const char *prefix);
