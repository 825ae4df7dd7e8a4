/* Brings a database's schema up to this program's. Private to the store. */
#pragma once

#include "store/store.h"

/* All or nothing, and safe when several processes start at once. Refuses a newer schema. */
bool migrations_apply(store *db, failure *why);
