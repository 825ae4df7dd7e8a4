/* The database roles that workers use: enough to play matches, and no way to any credential. */
#pragma once

#include "store/store.h"

/*
 * Replaces an existing role's privileges on our tables with a worker's, and remembers the role.
 * Changes nothing if the role could still reach a credential by some other way.
 */
bool store_grant_worker(store *db, const char *role, failure *why);

/* Gives the remembered roles what this Tankard's workers need. For the schema's owner. */
bool grants_refresh(store *transaction, failure *why);
