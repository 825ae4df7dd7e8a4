/*
 * The database. Each feature has its own queries, which go through sql.h. While
 * PostgreSQL is away they fail with FAILURE_UNAVAILABLE, and they reconnect by themselves.
 *
 * A function that returns JSON returns a new reference in the API's own shape, or NULL on failure.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/failure.h"

/* A pool of connections, which any thread may use; or one transaction, which one thread may. */
typedef struct database database;

/* Connects by a libpq URL or connection string, and brings the schema up to date. */
database *db_open(const char *url, int connection_limit, failure *why);
void db_close(database *db);

/* Succeeds if the database answers, and would take a write. */
bool db_ping(database *db, failure *why);

/* Whether a backup has been restored since we opened it. No query succeeds after that. */
bool db_was_restored(const database *db);

/* A handle with one connection of its own, for a thread that must not queue behind the others. */
database *db_open_aside(database *db);
void db_close_aside(database *aside);

/*
 * Returns a handle whose queries form one transaction. Commit and rollback both release it.
 * PostgreSQL ends one that is silent for too long, so that a frozen process keeps no locks.
 */
enum { DB_MAX_SILENCE_MS = 60000 };
database *db_begin(database *db, failure *why);
database *db_begin_brisk(database *db, int max_silence_ms, failure *why);
bool db_commit(database *transaction, failure *why);
void db_rollback(database *transaction);

/* Commits if the work went well, and otherwise rolls back. Takes NULL, from a failed begin. */
bool db_end(database *transaction, bool went_well, failure *why);

bool db_is_transaction(const database *db);

/* Which part of a list to read. */
typedef struct {
    int64_t after; /* the key of the last item already seen, or 0 to start at the beginning */
    int limit;
} db_page;

/* What a query returned. Lists of records keep one, because their strings point into it. */
typedef struct pg_result sql_rows;
