/* API tokens, and the sessions and sign-in links that are stored like them, as hashes. */
#pragma once

#include "http/request.h"
#include "http/routes.h"
#include "policy/policy.h"

enum { NOTE_MAX_BYTES = 200 };

typedef enum { TOKEN_API, TOKEN_SESSION, TOKEN_LINK } token_kind;

typedef struct {
    token_kind kind;
    int64_t account_id;
    const char *name; /* only an API token has one */
    const char *secret;
    int64_t expires_at_ms; /* 0 for never */
} new_token;

/* A new secret, "PREFIX_" and random digits, which the caller frees. */
char *secret_make(const char *prefix);

/*
 * Leaves *who anonymous if there is no such token, or it has expired, or its account is disabled.
 */
bool token_find(database *db, token_kind kind, const char *secret, caller *who, failure *why);

/* FAILURE_NOT_FOUND unless it is the caller's to revoke. */
bool token_revoke(database *db, const caller *who, int64_t id, failure *why);

/* Makes this the first admin's token "admin", unless there is one and `replace` is false. */
bool token_set_admin(database *db, const char *secret, bool replace, bool *was_set, failure *why);

/* Past the limit an API token is refused, while a session pushes out the oldest. */
json_t *token_add(database *transaction, const new_token *token, failure *why);

/* Checks the body's "account" and "password". A refusal does not tell which was wrong. */
bool token_identify_by_password(http_request *req, int64_t *account_id);

/* Leaves *expires_at_ms alone if the body has no "expires_at". */
bool token_read_expiry(http_request *req, int64_t *expires_at_ms);

extern const route TOKEN_ROUTES[];
