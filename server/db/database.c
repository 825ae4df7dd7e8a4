#include "db/database.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "db/migrations.h"
#include "db/sql.h"

database *db_open(const char *url, int connection_limit, failure *why) {
    db_pool *pool = db_pool_create(url, connection_limit, why);
    if (pool == NULL) {
        return NULL;
    }
    database *db = memory_new(1, sizeof *db);
    db->pool = pool;
    if (!migrations_apply(db, why) || !db_pool_pin(pool, why)) {
        db_close(db);
        return NULL;
    }
    return db;
}

void db_close(database *db) {
    if (db != NULL) {
        db_pool_destroy(db->pool);
        free(db);
    }
}

database *db_open_aside(database *db) {
    database *aside = memory_new(1, sizeof *aside);
    *aside = (database){.pool = db_pool_create_like(db->pool, 1)};
    return aside;
}

void db_close_aside(database *aside) {
    db_pool_destroy(aside->pool);
    free(aside);
}

bool db_ping(database *db, failure *why) {
    bool is_writable = false;
    return sql_take_any(sql_query(db,
                                  "SELECT WHERE NOT current_setting('transaction_read_only')::bool",
                                  NULL, 0, why),
                        &is_writable) &&
           (is_writable || FAIL(why, FAILURE_UNAVAILABLE, "the database is read-only"));
}

bool db_was_restored(const database *db) {
    return db_pool_found_restore(db->pool);
}

static void release(database *transaction) {
    db_pool_return(transaction->pool, transaction->transaction);
    free(transaction);
}

database *db_begin(database *db, failure *why) {
    return db->is_shared_transaction ? db : db_begin_brisk(db, DB_MAX_SILENCE_MS, why);
}

database *db_begin_brisk(database *db, int max_silence_ms, failure *why) {
    assert(db->transaction == NULL);
    PGconn *connection = db_pool_borrow(db->pool, why);
    if (connection == NULL) {
        return NULL;
    }
    database *transaction = memory_new(1, sizeof *transaction);
    *transaction = (database){.pool = db->pool, .transaction = connection};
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

bool db_commit(database *transaction, failure *why) {
    /* After an error, COMMIT would roll back and still report success. */
    bool committed = PQtransactionStatus(transaction->transaction) == PQTRANS_INERROR
                         ? FAIL(why, FAILURE_SYSTEM, "cannot commit a transaction that has failed")
                         : sql_script(transaction, "COMMIT", why);
    release(transaction);
    return committed;
}

void db_rollback(database *transaction) {
    failure ignored; /* the pool then closes the connection, which rolls back as well */
    sql_script(transaction, "ROLLBACK", &ignored);
    release(transaction);
}

bool db_end(database *transaction, bool went_well, failure *why) {
    if (transaction != NULL && transaction->is_shared_transaction) {
        return went_well;
    }
    if (transaction != NULL && !went_well) {
        db_rollback(transaction);
    }
    return transaction != NULL && went_well && db_commit(transaction, why);
}

bool db_is_transaction(const database *db) {
    return db->transaction != NULL;
}
