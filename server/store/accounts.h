/* Accounts, and the quotas of those who are not admins. */
#pragma once

#include "base/json.h"
#include "store/store.h"

typedef struct {
    int bots, storage_mb;
    int matches; /* queued or running */
} quota;

/* Newest first; only that one if the id is not 0. `usual` stands in for quotas that are not set. */
json_t *store_list_accounts(store *db, int64_t id, quota usual, store_page page, failure *why);

enum { PASSWORD_HASH_BYTES = 128 };

typedef struct {
    int64_t id; /* 0 if there is no such account */
    bool disabled, is_admin;
    char password_hash[PASSWORD_HASH_BYTES]; /* empty if it has none */
} account_record;

/* The name may be in any case. */
bool store_find_account(store *db, const char *name, account_record *found, failure *why);

/* A name that is taken is a conflict. */
bool store_add_account(store *db, const char *name, int64_t *id, failure *why);

/* `changes` has some of the columns, already checked. A quota that is null goes back to the usual.
 */
bool store_change_account(store *db, int64_t id, json_t *changes, failure *why);

/* Both lock the account, so that two requests cannot share its last room. Admins have no quota. */
bool store_check_bot_quota(store *transaction, const caller *who, quota usual, failure *why);
bool store_check_match_quota(store *transaction, const caller *who, quota usual, int64_t more,
                             failure *why);
