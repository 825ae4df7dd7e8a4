/*
 * Backups (backup.c) and restores (restore.c), in pg_dump's custom format. Both log their progress,
 * and work whether or not a Tankard is running on the database. Call them from the main thread.
 */
#pragma once

#include "store/cluster.h"

/* Writes the database as it is at one moment. */
bool store_back_up(const database_place *place, int file_fd, failure *why);

/*
 * Replaces Tankard's tables with the file's, and migrates them, all in one transaction. A database
 * that has those tables already is refused with FAILURE_CONFLICT, unless it may be overwritten.
 */
bool store_restore(const database_place *place, int file_fd, bool may_overwrite, failure *why);
