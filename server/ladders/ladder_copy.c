#include "ladders/ladder_copy.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/queue.h>

#include "base/clock.h"
#include "db/sql.h"
#include "ladders/ladder_copy.sql.h"

/* A fit at this size takes a few milliseconds. */
enum { MOST_BOTS_FITTED_AT_ONCE = 100 };

#define REFIT_PAUSE_NS (1500 * MILLISECOND_NS)
#define LONGEST_LAG_NS (4 * SECOND_NS)

struct ladder_copy {
    SLIST_ENTRY(ladder_copy) link;
    int64_t ladder_id;
    int rounds, entrants;
    pthread_mutex_t lock; /* guards the rest */
    int64_t revision;
    ladder_field field;
    standings table;    /* all zeros until it is asked for */
    forecast *outlooks; /* or NULL */
    int64_t fit_number; /* counts the fits begun, and the times that the field has started afresh */
    int64_t behind_since_ns; /* when the field moved on from the forecast; 0 if it has not */
    bool has_old_inheritances;
};

static pthread_mutex_t copies_lock = PTHREAD_MUTEX_INITIALIZER;
static SLIST_HEAD(, ladder_copy) copies; /* it grows at its head, and never shrinks */

static pairing read_sum(sql_row row) {
    return (pairing){row_int64(row, "battles"),        row_int64(row, "lead"),
                     row_int64(row, "lead_squares"),   row_int64(row, "low_firsts"),
                     row_int64(row, "high_firsts"),    row_time_ms(row, "latest_at"),
                     row_int(row, "imported_battles"), row_int(row, "cpu_ms")};
}

static bool is_active(const ladder_field *field, int64_t bot_id) {
    size_t index = field_find(field, bot_id);
    return index != FIELD_NOBODY && field->members.items[index].active;
}

static void apply_pairing(void *context, sql_row row) {
    ladder_copy *copy = context;
    int64_t low_id = row_int64(row, "low_id");
    int64_t high_id = row_int64(row, "high_id");
    pairing sum = read_sum(row);
    field_set(&copy->field, low_id, high_id, sum);
    copy->has_old_inheritances = copy->has_old_inheritances || sum.battles == 0 ||
                                 !is_active(&copy->field, low_id) ||
                                 !is_active(&copy->field, high_id);
}

static bool apply_entries(ladder_copy *copy, database *transaction, const ladder_record *ladder,
                          failure *why) {
    sql_rows *rows = SQL(transaction, why, SQL_LIST_CHANGED_ENTRIES, sql_int(ladder->id),
                         sql_int(copy->revision));
    for (sql_row row = {rows, 0}; row.index < sql_count(rows); row.index++) {
        int64_t bot_id = row_int64(row, "bot_id");
        if (row_bool(row, "active")) {
            field_enter(&copy->field, bot_id, row_text(row, "name"), row_text(row, "version"));
        } else {
            field_retire(&copy->field, bot_id);
        }
        copy->has_old_inheritances = true;
    }
    return sql_done(rows);
}

static sql_rows *find_predecessors(database *db, const ladder_record *ladder, json_t *bot_ids,
                                   failure *why) {
    return SQL(db, why, SQL_FIND_PREDECESSORS, sql_int(ladder->id), sql_int(ladder->root_id),
               sql_json(bot_ids));
}

/* Each provisional member gets its last version's pairings, which the field itself may lack. */
static bool read_inheritances(ladder_field *field, database *transaction,
                              const ladder_record *ladder, failure *why) {
    json_t *bot_ids = json_array();
    for (size_t index = 0; index < field->members.count; index++) {
        field_member *member = &field->members.items[index];
        free(member->inherited.items);
        member->inherited = (rival_pairings){0};
        if (member->active && field_is_provisional(field, index)) {
            json_array_append_new(bot_ids, json_integer(member->bot_id));
        }
    }
    sql_rows *rows = find_predecessors(transaction, ladder, bot_ids, why);
    bool good = true;
    for (sql_row row = {rows, 0}; good && row.index < sql_count(rows); row.index++) {
        field_member *member = &field->members.items[field_find(field, row_int64(row, "bot_id"))];
        good = ladder_read_pairings(transaction, ladder, row_int64(row, "predecessor_id"),
                                    &member->inherited, why);
    }
    return sql_done(rows) && good;
}

/*
 * Brings the field up to the ladder's revision, or beyond; the next update will see that again. The
 * transaction must have changed nothing on this ladder, since the field could not be rolled back.
 */
static bool update_field(ladder_copy *copy, database *transaction, const ladder_record *ladder,
                         failure *why) {
    const sql_value values[] = {sql_int(ladder->root_id), sql_int(copy->revision)};
    bool good =
        apply_entries(copy, transaction, ladder, why) &&
        sql_scan(transaction, SQL_LIST_CHANGED_PAIRINGS, values, COUNT_OF(values), apply_pairing,
                 copy, why) &&
        (!copy->has_old_inheritances || read_inheritances(&copy->field, transaction, ladder, why));
    copy->has_old_inheritances = copy->has_old_inheritances && !good;
    return good;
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
        forecast_free(copy->outlooks);
        copy->outlooks = NULL;
        copy->fit_number++;
        copy->revision = 0;
    }
    copy->behind_since_ns = copy->behind_since_ns == 0 ? clock_now_ns() : copy->behind_since_ns;
    if (!update_field(copy, transaction, ladder, why)) {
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
    pthread_mutex_lock(&copies_lock);
    ladder_copy *copy = SLIST_FIRST(&copies);
    while (copy != NULL && copy->ladder_id != ladder->id) {
        copy = SLIST_NEXT(copy, link);
    }
    if (copy == NULL) {
        copy = memory_new(1, sizeof *copy);
        *copy = (ladder_copy){.ladder_id = ladder->id,
                              .rounds = ladder->terms.settings.rounds,
                              .entrants = ladder->terms.entrants,
                              .lock = PTHREAD_MUTEX_INITIALIZER};
        SLIST_INSERT_HEAD(&copies, copy, link);
    }
    pthread_mutex_unlock(&copies_lock);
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

static void install(ladder_copy *copy, forecast *fitted) {
    standings_free(&copy->table);
    forecast_free(copy->outlooks);
    copy->outlooks = fitted;
}

static forecast *begin_fit(ladder_copy *copy) {
    copy->fit_number++;
    copy->behind_since_ns = 0;
    return forecast_begin(&copy->field, copy->rounds, copy->entrants);
}

static const forecast *forecast_within(ladder_copy *copy, int64_t lag_ns) {
    if (copy->outlooks == NULL ||
        (copy->behind_since_ns != 0 && clock_now_ns() - copy->behind_since_ns >= lag_ns)) {
        forecast *fitted = begin_fit(copy);
        forecast_finish(fitted);
        install(copy, fitted);
    }
    return copy->outlooks;
}

static bool is_small(const ladder_copy *copy) {
    return copy->field.active_count <= MOST_BOTS_FITTED_AT_ONCE;
}

const forecast *ladder_copy_forecast(ladder_copy *copy) {
    return forecast_within(copy, is_small(copy) ? 0 : LONGEST_LAG_NS);
}

const forecast *ladder_copy_recent_forecast(ladder_copy *copy) {
    return forecast_within(copy, LONGEST_LAG_NS);
}

const standings *ladder_copy_standings(ladder_copy *copy) {
    const forecast *outlooks = ladder_copy_forecast(copy);
    if (copy->table.source == NULL) {
        standings_compute(&copy->table, &copy->field, outlooks, copy->rounds);
    }
    return &copy->table;
}

/* Readers go on with the old forecast meanwhile. If one fits its own, this one is out of date. */
static void refit(ladder_copy *copy) {
    pthread_mutex_lock(&copy->lock);
    if (copy->behind_since_ns != 0 && is_small(copy)) {
        forecast_within(copy, 0);
    } else if (copy->behind_since_ns != 0) {
        forecast *fitted = begin_fit(copy);
        int64_t fit_number = copy->fit_number;
        pthread_mutex_unlock(&copy->lock);
        forecast_finish(fitted);
        pthread_mutex_lock(&copy->lock);
        if (copy->fit_number == fit_number) {
            install(copy, fitted);
        } else {
            forecast_free(fitted);
        }
    }
    pthread_mutex_unlock(&copy->lock);
}

static bool refit_all(void *unused) {
    (void)unused;
    pthread_mutex_lock(&copies_lock);
    ladder_copy *first = SLIST_FIRST(&copies);
    pthread_mutex_unlock(&copies_lock);
    for (ladder_copy *copy = first; copy != NULL; copy = SLIST_NEXT(copy, link)) {
        refit(copy);
    }
    return false;
}

ticker *ladder_copies_start_refitting(failure *why) {
    return ticker_start(REFIT_PAUSE_NS, refit_all, NULL, why);
}

bool ladder_find_predecessor(database *db, const ladder_record *ladder, int64_t bot_id,
                             int64_t *predecessor_id, failure *why) {
    return sql_take_int(find_predecessors(db, ladder, json_pack("[I]", (json_int_t)bot_id), why),
                        "predecessor_id", predecessor_id);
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
