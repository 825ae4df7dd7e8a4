/* API tokens, browser sessions and sign-in links. Only their hashes are kept. */
#pragma once

#include "base/json.h"
#include "store/store.h"

/* A new secret, "PREFIX_" and random digits, which the caller frees. */
char *token_make(const char *prefix);

/* Makes this the first admin's token "admin", unless there is one and `replace` is false. */
bool store_set_admin_token(store *db, const char *secret, bool replace, bool *was_set,
                           failure *why);

typedef enum { TOKEN_API, TOKEN_SESSION, TOKEN_LINK } token_kind;

/* Leaves *who anonymous if there is no such token, or it has expired, or its account is disabled.
 */
bool store_find_token(store *db, token_kind kind, const char *secret, caller *who, failure *why);

typedef struct {
    token_kind kind;
    int64_t account_id;
    const char *name; /* only an API token has one */
    const char *secret;
    int64_t expires_at_ms; /* 0 for never */
} new_token;

enum { TOKENS_PER_ACCOUNT = 100 };

/* Past the limit an API token is refused, while a session pushes out the oldest. */
json_t *store_add_token(store *db, const new_token *token, failure *why);

/* API tokens, newest first. An admin gets everyone's. */
json_t *store_list_tokens(store *db, const caller *reader, store_page page, failure *why);

/* FAILURE_NOT_FOUND unless it is the caller's to revoke. */
bool store_revoke_token(store *db, const caller *who, int64_t id, failure *why);

/* All of an account's but the one with that id. */
bool store_end_sessions(store *db, int64_t account_id, int64_t kept_id, failure *why);
