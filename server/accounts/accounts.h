/* Accounts: their routes, their quotas, and the admins' audit trail. */
#pragma once

#include "accounts/passwords.h"
#include "http/request.h"
#include "http/routes.h"

typedef struct {
    int64_t id; /* 0 if there is no such account */
    bool disabled, is_admin;
    char password_hash[PASSWORD_HASH_BYTES]; /* empty if it has none */
} account_record;

/* By its name or its e-mail address, in any case. */
bool account_find(database *db, const char *name, account_record *found, failure *why);

/* A new reference, or NULL. */
json_t *account_present(http_request *req, int64_t id);

bool account_lock(database *transaction, int64_t id, failure *why);

/* Keeps two requests from sharing the caller's last room. It comes before any other lock. */
bool quota_lock(http_request *req);

/* Follows quota_lock(), and the addition of a bot. */
bool quota_check_bots(http_request *req);

/* Locks the quota, and checks that there is room for so many more. */
bool quota_check_matches(http_request *req, int64_t more);

extern const route ACCOUNT_ROUTES[];
