/*
 * Backups, in pg_dump's custom format. They log their progress, and work whether or not a Tankard
 * is running on the database. Call this from the main thread.
 */
#pragma once

#include "base/failure.h"
#include "db/cluster.h"

/* Writes the database as it is at one moment. */
bool db_back_up(const database_place *place, int file_fd, failure *why);
