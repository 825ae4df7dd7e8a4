/* A bounded pool of connections, opened as they are needed. Private to the store. */
#pragma once

#include <libpq-fe.h>

#include "base/failure.h"

typedef struct connection_pool connection_pool;

/* Returns NULL if the URL is malformed. */
connection_pool *connections_create(const char *url, int limit, failure *why);
connection_pool *connections_create_like(const connection_pool *other, int limit);
void connections_destroy(connection_pool *pool);

/* Waits a few seconds if all are in use. */
PGconn *connections_borrow(connection_pool *pool, failure *why);
void connections_return(connection_pool *pool, PGconn *connection);

/* A connection outside the limit, which the caller ends with PQfinish(). */
PGconn *connections_open(connection_pool *pool, failure *why);

/* From now on, refuses to connect once a restore has replaced the tables that are there now. */
bool connections_pin(connection_pool *pool, failure *why);
bool connections_found_restore(const connection_pool *pool);

/* For a connection that belongs to no pool. */
bool connection_check_url(const char *url, failure *why);
PGconn *connection_open(const char *url, failure *why);

/* As of its last statement. NULL is not. */
bool connection_is_read_only(const PGconn *connection);
