#include "store/store.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "store/listener.h"
#include "store/migrations.h"
#include "store/sql.h"

store *store_open(const char *url, int connection_limit, failure *why) {
    connection_pool *pool = connections_create(url, connection_limit, why);
    if (pool == NULL) {
        return NULL;
    }
    store *db = memory_new(1, sizeof *db);
    db->pool = pool;
    if (migrations_apply(db, why) && connections_pin(pool, why)) {
        db->listener = listener_start(pool, why);
    }
    if (db->listener == NULL) {
        store_close(db);
        return NULL;
    }
    return db;
}

void store_close(store *db) {
    if (db != NULL) {
        listener_stop(db->listener);
        connections_destroy(db->pool);
        free(db);
    }
}

store *store_open_aside(store *db) {
    store *aside = memory_new(1, sizeof *aside);
    *aside = (store){.pool = connections_create_like(db->pool, 1), .listener = db->listener};
    return aside;
}

void store_close_aside(store *aside) {
    connections_destroy(aside->pool);
    free(aside);
}

bool store_ping(store *db, failure *why) {
    bool is_writable = false;
    return sql_take_any(sql_query(db,
                                  "SELECT WHERE NOT current_setting('transaction_read_only')::bool",
                                  NULL, 0, why),
                        &is_writable) &&
           (is_writable || FAIL(why, FAILURE_UNAVAILABLE, "the database is read-only"));
}

bool store_was_restored(const store *db) {
    return connections_found_restore(db->pool);
}

static void release(store *transaction) {
    connections_return(transaction->pool, transaction->transaction);
    free(transaction);
}

store *store_begin(store *db, failure *why) {
    return db->is_shared_transaction ? db : store_begin_brisk(db, STORE_MAX_SILENCE_MS, why);
}

store *store_begin_brisk(store *db, int max_silence_ms, failure *why) {
    assert(db->transaction == NULL);
    PGconn *connection = connections_borrow(db->pool, why);
    if (connection == NULL) {
        return NULL;
    }
    store *transaction = memory_new(1, sizeof *transaction);
    *transaction = (store){.pool = db->pool, .transaction = connection, .listener = db->listener};
    char opening[128];
    snprintf(opening, sizeof opening,
             "BEGIN ISOLATION LEVEL READ COMMITTED;"
             "SET LOCAL idle_in_transaction_session_timeout = %d",
             max_silence_ms);
    if (!sql_script(transaction, opening, why)) {
        release(transaction);
        return NULL;
    }
    return transaction;
}

bool store_commit(store *transaction, failure *why) {
    /* After an error, COMMIT would roll back and still report success. */
    bool committed = PQtransactionStatus(transaction->transaction) == PQTRANS_INERROR
                         ? FAIL(why, FAILURE_SYSTEM, "cannot commit a transaction that has failed")
                         : sql_script(transaction, "COMMIT", why);
    release(transaction);
    return committed;
}

void store_rollback(store *transaction) {
    failure ignored; /* the pool then closes the connection, which rolls back as well */
    sql_script(transaction, "ROLLBACK", &ignored);
    release(transaction);
}

bool store_end(store *transaction, bool went_well, failure *why) {
    if (transaction != NULL && transaction->is_shared_transaction) {
        return went_well;
    }
    if (transaction != NULL && !went_well) {
        store_rollback(transaction);
    }
    return transaction != NULL && went_well && store_commit(transaction, why);
}

bool store_is_transaction(const store *db) {
    return db->transaction != NULL;
}
