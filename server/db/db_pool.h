/* A bounded pool of connections, opened as they are needed. */
#pragma once

#include <libpq-fe.h>

#include "base/failure.h"

typedef struct db_pool db_pool;

/* Returns NULL if the URL is malformed. */
db_pool *db_pool_create(const char *url, int limit, failure *why);
db_pool *db_pool_create_like(const db_pool *other, int limit);
void db_pool_destroy(db_pool *pool);

/* Waits a few seconds if all are in use. */
PGconn *db_pool_borrow(db_pool *pool, failure *why);
void db_pool_return(db_pool *pool, PGconn *connection);

/* A connection outside the limit, which the caller ends with PQfinish(). */
PGconn *db_pool_open(db_pool *pool, failure *why);

/* From now on, refuses to connect once a restore has replaced the tables that are there now. */
bool db_pool_pin(db_pool *pool, failure *why);
bool db_pool_found_restore(const db_pool *pool);

/* For a connection that belongs to no pool. */
bool connection_check_url(const char *url, failure *why);
PGconn *connection_open(const char *url, failure *why);

/* As of its last statement. NULL is not. */
bool connection_is_read_only(const PGconn *connection);
