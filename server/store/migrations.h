/* Brings a database's schema up to this program's. Private to the store. */
#pragma once

#include "store/store.h"

/*
 * All or nothing, and safe when several processes start at once. Refuses a newer schema, and an
 * older one that our role may not change.
 */
bool migrations_apply(store *db, failure *why);

/* Keeps others from changing the schema or its grants, and says whether our role may. */
bool migrations_lock(store *transaction, bool *may_change, failure *why);
