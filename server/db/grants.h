/* The database roles that workers use: enough to play matches, and no way to any credential. */
#pragma once

#include "base/failure.h"
#include "db/database.h"

/*
 * Replaces an existing role's privileges on our tables with a worker's, and remembers the role.
 * Changes nothing if the role could still reach a credential by some other way.
 */
bool db_grant_worker(database *db, const char *role, failure *why);

/* Gives the remembered roles what this Tankard's workers need. For the schema's owner. */
bool grants_refresh(database *transaction, failure *why);
