/* The part of migration 13 that SQL cannot do. Private to the store. */
#pragma once

#include "store/store.h"

enum { NAME_KEYS_MIGRATION = 13 };

/* Makes the setting that the migration reads. It lasts until the transaction ends. */
bool name_keys_prepare_migration(store *transaction, failure *why);
