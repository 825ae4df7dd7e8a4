/* The trail of what admins have changed. */
#pragma once

#include "base/json.h"
#include "store/store.h"

typedef struct {
    int64_t account_id;
    const char *method, *path;
    json_t *request;      /* without secrets */
    const char *location; /* or NULL */
} audit_entry;

bool store_add_audit(store *transaction, const audit_entry *entry, failure *why);

/* Newest first; only one account's if that is not NULL. */
json_t *store_list_audit(store *db, const char *account, store_page page, failure *why);
