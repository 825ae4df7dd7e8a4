#include "ladders/ladder_copy.h"

#include <pthread.h>
#include <sys/queue.h>

#include "db/sql.h"
#include "ladders/ladder_copy.sql.h"

struct ladder_copy {
    SLIST_ENTRY(ladder_copy) link;
    int64_t ladder_id;
    int rounds;
    pthread_mutex_t lock; /* guards the rest */
    int64_t revision;
    ladder_field field;
    standings table; /* all zeros until it is asked for */
};

static pairing read_sum(sql_row row) {
    return (pairing){row_int64(row, "battles"),      row_int64(row, "lead"),
                     row_int64(row, "lead_squares"), row_int64(row, "low_firsts"),
                     row_int64(row, "high_firsts"),  row_time_ms(row, "latest_at")};
}

static void apply_pairing(void *field, sql_row row) {
    field_set(field, row_int64(row, "low_id"), row_int64(row, "high_id"), read_sum(row));
}

static bool apply_entries(database *transaction, const ladder_record *ladder, int64_t since,
                          ladder_field *field, failure *why) {
    sql_rows *rows =
        SQL(transaction, why, SQL_LIST_CHANGED_ENTRIES, sql_int(ladder->id), sql_int(since));
    for (sql_row row = {rows, 0}; row.index < sql_count(rows); row.index++) {
        int64_t bot_id = row_int64(row, "bot_id");
        if (row_bool(row, "active")) {
            field_enter(field, bot_id, row_text(row, "name"), row_text(row, "version"));
        } else {
            field_retire(field, bot_id);
        }
    }
    return sql_done(rows);
}

/*
 * Brings a field that was right at revision `since` up to the ladder's, or beyond. The transaction
 * must have changed nothing on this ladder, since the field could not be rolled back with it.
 */
/* What is newer than the ladder's revision is taken in too. The next update will see it again. */
static bool update_field(database *transaction, const ladder_record *ladder, int64_t since,
                         ladder_field *field, failure *why) {
    const sql_value values[] = {sql_int(ladder->root_id), sql_int(since)};
    return apply_entries(transaction, ladder, since, field, why) &&
           sql_scan(transaction, SQL_LIST_CHANGED_PAIRINGS, values, COUNT_OF(values), apply_pairing,
                    field, why);
}

static bool update_locked(ladder_copy *copy, database *transaction, const ladder_record *ladder,
                          failure *why) {
    if (copy->revision >= ladder->revision) {
        return true;
    }
    standings_free(&copy->table);
    bool is_cluttered = copy->field.members.count > copy->field.active_count * 5 / 4 + 50;
    if (is_cluttered || copy->revision < ladder->rebuilt_revision) {
        field_free(&copy->field);
        copy->revision = 0;
    }
    if (!update_field(transaction, ladder, copy->revision, &copy->field, why)) {
        return false;
    }
    copy->revision = ladder->revision;
    return true;
}

/*
 * The connection comes before the lock: those who wait for the lock may be holding all the others.
 */
static bool update_alone(ladder_copy *copy, database *db, const ladder_record *ladder,
                         failure *why) {
    pthread_mutex_unlock(&copy->lock);
    database *transaction = db_begin(db, why);
    pthread_mutex_lock(&copy->lock);
    return db_end(transaction, transaction != NULL && update_locked(copy, transaction, ladder, why),
                  why);
}

void ladder_copy_close(ladder_copy *copy) {
    if (copy != NULL) {
        pthread_mutex_unlock(&copy->lock);
    }
}

static ladder_copy *find_copy(const ladder_record *ladder) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static SLIST_HEAD(, ladder_copy) copies;
    pthread_mutex_lock(&lock);
    ladder_copy *copy = SLIST_FIRST(&copies);
    while (copy != NULL && copy->ladder_id != ladder->id) {
        copy = SLIST_NEXT(copy, link);
    }
    if (copy == NULL) {
        copy = memory_new(1, sizeof *copy);
        *copy = (ladder_copy){.ladder_id = ladder->id,
                              .rounds = ladder->terms.settings.rounds,
                              .lock = PTHREAD_MUTEX_INITIALIZER};
        SLIST_INSERT_HEAD(&copies, copy, link);
    }
    pthread_mutex_unlock(&lock);
    return copy;
}

ladder_copy *ladder_copy_open(database *db, const ladder_record *ladder, failure *why) {
    ladder_copy *copy = find_copy(ladder);
    pthread_mutex_lock(&copy->lock);
    if (copy->revision >= ladder->revision ||
        (db_is_transaction(db) ? update_locked(copy, db, ladder, why)
                               : update_alone(copy, db, ladder, why))) {
        return copy;
    }
    ladder_copy_close(copy);
    return NULL;
}

const ladder_field *ladder_copy_field(const ladder_copy *copy) {
    return &copy->field;
}

const standings *ladder_copy_standings(ladder_copy *copy) {
    if (copy->table.source == NULL) {
        standings_compute(&copy->table, &copy->field, copy->rounds);
    }
    return &copy->table;
}

bool ladder_read_pairings(database *db, const ladder_record *ladder, int64_t bot_id,
                          rival_pairings *found, failure *why) {
    sql_rows *rows = SQL(db, why, SQL_READ_PAIRINGS, sql_int(ladder->root_id), sql_int(bot_id));
    for (sql_row row = {rows, 0}; row.index < sql_count(rows); row.index++) {
        int64_t rival_id = row_int64(row, "rival_id");
        pairing sum = read_sum(row);
        LIST_ADD(found, (rival_pairing){rival_id, bot_id < rival_id ? sum : pairing_reversed(sum)});
    }
    return sql_done(rows);
}
