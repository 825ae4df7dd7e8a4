/*
 * A restore is one transaction, so that a failure or a kill at any point changes nothing.
 *
 * A Tankard that is running holds copies of what it has read, and matches in play, which must not
 * reach the restored tables. So its connections are ended. Each new one first reads the table
 * `migration`, which waits for our lock, and then shows that it is another table: see
 * db_pool_pin().
 */
#pragma once

#include "base/failure.h"
#include "db/cluster.h"

/*
 * Replaces Tankard's tables with the file's, and migrates them, all in one transaction. A database
 * that has those tables already is refused with FAILURE_CONFLICT, unless it may be overwritten.
 */
bool db_restore(const database_place *place, int file_fd, bool may_overwrite, failure *why);
