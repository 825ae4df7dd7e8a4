#include "db/db_pool.h"

#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "db/sql.h"

#define BORROW_TIMEOUT_NS (10 * SECOND_NS)

struct db_pool {
    char *url;
    pthread_mutex_t lock;
    pthread_cond_t returned;
    int available; /* how many more may be borrowed */
    LIST(PGconn *) idle;
    int64_t pinned_table; /* or 0; set before other threads use the pool */
    atomic_bool was_restored;
};

/* libpq's own complaint would quote the password. */
bool connection_check_url(const char *url, failure *why) {
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    bool parsed = options != NULL;
    PQconninfoFree(options);
    return parsed ||
           FAIL(why, FAILURE_INVALID,
                "the database URL is malformed; expected postgresql://USER:PASSWORD@HOST/NAME");
}

static db_pool *new_pool(const char *url, int limit) {
    db_pool *pool = memory_new(1, sizeof *pool);
    pool->url = text_copy(url);
    pool->available = limit;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->returned, NULL);
    return pool;
}

db_pool *db_pool_create(const char *url, int limit, failure *why) {
    return connection_check_url(url, why) ? new_pool(url, limit) : NULL;
}

db_pool *db_pool_create_like(const db_pool *other, int limit) {
    db_pool *pool = new_pool(other->url, limit);
    pool->pinned_table = other->pinned_table;
    return pool;
}

static void close_idle(db_pool *pool) {
    while (pool->idle.count > 0) {
        PQfinish(pool->idle.items[--pool->idle.count]);
    }
}

void db_pool_destroy(db_pool *pool) {
    close_idle(pool);
    pthread_cond_destroy(&pool->returned);
    pthread_mutex_destroy(&pool->lock);
    free(pool->idle.items);
    free(pool->url);
    free(pool);
}

static void ignore_notice(void *context, const char *message) {
    (void)context;
    (void)message;
}

static PGconn *connect_to(const char *url, const char *session_kind, failure *why) {
    /* The URL overrides what stands before it, and is overridden by what follows. */
    const char *const keys[] = {
        "application_name",     "connect_timeout", "keepalives_idle", "tcp_user_timeout",
        "target_session_attrs", "dbname",          "client_encoding", NULL};
    const char *const values[] = {"tankard", "5", "30", "30000", session_kind, url, "UTF8", NULL};
    PGconn *connection = PQconnectdbParams(keys, values, true);
    if (PQstatus(connection) != CONNECTION_OK) {
        const char *cause = PQerrorMessage(connection);
        failure_set(why, FAILURE_UNAVAILABLE, "cannot reach the database: %.*s",
                    (int)strcspn(cause, "\n"), cause);
        PQfinish(connection);
        return NULL;
    }
    PQsetNoticeProcessor(connection, ignore_notice, NULL);
    return connection;
}

/* PostgreSQL reports both settings with the answer to any statement after they change. */
bool connection_is_read_only(const PGconn *connection) {
    const char *by_default = PQparameterStatus(connection, "default_transaction_read_only");
    const char *as_standby = PQparameterStatus(connection, "in_hot_standby");
    return (by_default != NULL && text_equal(by_default, "on")) ||
           (as_standby != NULL && text_equal(as_standby, "on"));
}

/* Of several hosts we want the one that can write. While there is none, any can answer reads. */
PGconn *connection_open(const char *url, failure *why) {
    PGconn *first = connect_to(url, NULL, why);
    failure ignored;
    PGconn *writable =
        connection_is_read_only(first) ? connect_to(url, "read-write", &ignored) : NULL;
    if (writable == NULL) {
        return first;
    }
    PQfinish(first);
    return writable;
}

/* A restore makes every table anew, under another number. This waits for one that is under way. */
static bool identify_tables(PGconn *connection, int64_t *table, failure *why) {
    database dedicated = {.transaction = connection};
    return sql_take_int(
        sql_query(&dedicated, "SELECT tableoid::bigint FROM migration LIMIT 1", NULL, 0, why),
        "tableoid", table);
}

bool db_pool_pin(db_pool *pool, failure *why) {
    PGconn *connection = db_pool_borrow(pool, why);
    if (connection == NULL) {
        return false;
    }
    bool pinned = identify_tables(connection, &pool->pinned_table, why);
    db_pool_return(pool, connection);
    return pinned;
}

static bool check_pin(db_pool *pool, PGconn *connection, failure *why) {
    int64_t table = 0;
    if (!identify_tables(connection, &table, why)) {
        return false;
    }
    if (table != pool->pinned_table) {
        pool->was_restored = true;
        return FAIL(why, FAILURE_UNAVAILABLE, "the database has been restored from a backup");
    }
    return true;
}

bool db_pool_found_restore(const db_pool *pool) {
    return pool->was_restored;
}

PGconn *db_pool_open(db_pool *pool, failure *why) {
    PGconn *connection = connection_open(pool->url, why);
    if (connection != NULL && pool->pinned_table != 0 && !check_pin(pool, connection, why)) {
        PQfinish(connection);
        return NULL;
    }
    return connection;
}

/* A server has nothing to say to an idle connection but goodbye. */
static bool was_hung_up(PGconn *connection) {
    struct pollfd socket = {.fd = PQsocket(connection), .events = POLLIN};
    return poll(&socket, 1, 0) != 0;
}

/* Takes a place in the pool, along with an idle connection if there is one. */
static bool reserve(db_pool *pool, PGconn **idle) {
    struct timespec deadline = clock_timespec(clock_now_ns() + BORROW_TIMEOUT_NS);
    pthread_mutex_lock(&pool->lock);
    for (int error = 0; pool->available == 0 && error == 0;) {
        error = pthread_cond_clockwait(&pool->returned, &pool->lock, CLOCK_MONOTONIC, &deadline);
    }
    bool reserved = pool->available > 0;
    if (reserved) {
        pool->available--;
        *idle = pool->idle.count > 0 ? pool->idle.items[--pool->idle.count] : NULL;
    }
    pthread_mutex_unlock(&pool->lock);
    return reserved;
}

PGconn *db_pool_borrow(db_pool *pool, failure *why) {
    PGconn *connection = NULL;
    if (!reserve(pool, &connection)) {
        failure_set(why, FAILURE_UNAVAILABLE, "every database connection is busy");
        return NULL;
    }
    if (connection == NULL || was_hung_up(connection)) {
        PQfinish(connection);
        connection = db_pool_open(pool, why);
    }
    if (connection == NULL) {
        db_pool_return(pool, NULL);
    }
    return connection;
}

/*
 * A read-only session may stay so after the database can write again, or be with a server that has
 * lost its place to another. So none is kept, and nor are the idle ones, which are likely the same.
 */
void db_pool_return(db_pool *pool, PGconn *connection) {
    bool is_read_only = connection_is_read_only(connection);
    bool reusable = PQtransactionStatus(connection) == PQTRANS_IDLE && !is_read_only;
    if (!reusable) {
        PQfinish(connection);
    }
    pthread_mutex_lock(&pool->lock);
    if (is_read_only) {
        close_idle(pool);
    }
    if (reusable) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
        LIST_ADD(&pool->idle, connection);
    }
    pool->available++;
    pthread_cond_signal(&pool->returned);
    pthread_mutex_unlock(&pool->lock);
}
