/* Invitations to register, each good for one account. Only their hashes are kept. */
#pragma once

#include "base/json.h"
#include "store/store.h"

json_t *store_add_invitation(store *db, const char *code, const char *note, int64_t expires_at_ms,
                             failure *why);

/* Newest first. */
json_t *store_list_invitations(store *db, store_page page, failure *why);

bool store_delete_invitation(store *db, int64_t id, failure *why);

/* One that is unknown, used or expired is forbidden. */
bool store_use_invitation(store *transaction, const char *code, int64_t account_id, failure *why);
