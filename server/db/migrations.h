/* Brings a database's schema up to this program's. */
#pragma once

#include "base/failure.h"
#include "db/database.h"

/* Keeps others from changing the schema or its grants, and says whether our role may. */
bool migrations_lock(database *transaction, bool *may_change, failure *why);

/* Fails only on finding that a newer Tankard has upgraded the schema since we opened it. */
bool migrations_check_schema(database *db, failure *why);

/*
 * All or nothing, and safe when several processes start at once. Refuses a newer schema, and an
 * older one that our role may not change.
 */
bool migrations_apply(database *db, failure *why);
