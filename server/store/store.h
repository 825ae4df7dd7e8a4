/*
 * The database. This file opens it; its neighbours hold the queries, one function each. While
 * PostgreSQL is away they fail with FAILURE_UNAVAILABLE, and they reconnect by themselves.
 *
 * A function that returns JSON returns a new reference in the API's own shape, or NULL on failure.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/failure.h"

/* A pool of connections, which any thread may use; or one transaction, which one thread may. */
typedef struct store store;

/* Connects by a libpq URL or connection string, and brings the schema up to date. */
store *store_open(const char *url, int connection_limit, failure *why);
void store_close(store *db);

/* Succeeds if the database answers, and would take a write. */
bool store_ping(store *db, failure *why);

/* Fails only on finding that a newer Tankard has upgraded the schema since we opened it. */
bool store_check_schema(store *db, failure *why);

/* Whether a backup has been restored since we opened it. No query succeeds after that. */
bool store_was_restored(const store *db);

/* A handle with one connection of its own, for a thread that must not queue behind the others. */
store *store_open_aside(store *db);
void store_close_aside(store *aside);

/*
 * Returns a handle whose queries form one transaction. Commit and rollback both release it.
 * PostgreSQL ends one that is silent for too long, so that a frozen process keeps no locks.
 */
enum { STORE_MAX_SILENCE_MS = 60000 };
store *store_begin(store *db, failure *why);
store *store_begin_brisk(store *db, int max_silence_ms, failure *why);
bool store_commit(store *transaction, failure *why);
void store_rollback(store *transaction);

/* Commits if the work went well, and otherwise rolls back. Takes NULL, from a failed begin. */
bool store_end(store *transaction, bool went_well, failure *why);

bool store_is_transaction(const store *db);

/* On whose behalf something is read or changed. All zeros is an anonymous reader. */
typedef struct {
    int64_t account_id;
    bool is_admin;
    int64_t token_id;
    bool is_session;
} caller;

/* The account "admin", which every database has. */
enum { FIRST_ADMIN_ID = 1 };
#define FIRST_ADMIN ((caller){.account_id = FIRST_ADMIN_ID, .is_admin = true})

static inline bool caller_may_touch(const caller *who, int64_t owner_id) {
    return who->is_admin || (who->account_id != 0 && who->account_id == owner_id);
}

/* Which part of a list to read. */
typedef struct {
    int64_t after; /* the key of the last item already seen, or 0 to start at the beginning */
    int limit;
} store_page;

/* What a query returned. Lists of records keep one, because their strings point into it. */
typedef struct pg_result sql_rows;

/* Whether a query failed for want of disk space. */
bool store_is_full(const failure *why);
