#include "ladders/advance.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/rng.h"
#include "base/text.h"
#include "db/sql.h"
#include "ladders/advance.sql.h"
#include "ladders/ladder_copy.h"
#include "ladders/ladders.h"
#include "matches/matches.h"
#include "matches/orders.h"
#include "matches/scores.h"
#include "play/settings.h"
#include "rating/fixture.h"
#include "rating/schedule.h"
#include "rating/standings.h"

/*
 * It queues this many matches more than it has running. Few, so that each is chosen on fresh
 * results; and the number doubles from pass to pass for as long as workers are free to take them.
 */
enum { SPARE_MATCHES = 2 };

typedef struct {
    LIST(int64_t) playable_ids;
    LIST(fixture)
    pending; /* queued, running, or failed so lately that they should not come again */
    size_t queued, queued_debuts, running;
} ladder_backlog;

static bool list_pending(database *transaction, const ladder_record *ladder,
                         ladder_backlog *backlog, failure *why) {
    sql_rows *rows = SQL(transaction, why, SQL_LIST_PENDING, sql_int(ladder->id));
    for (sql_row row = {rows, 0}; row.index < sql_count(rows); row.index++) {
        bool is_queued = text_equal(row_text(row, "state"), "queued");
        backlog->queued += is_queued;
        backlog->queued_debuts += is_queued && row_bool(row, "is_debut");
        backlog->running += text_equal(row_text(row, "state"), "running");
        LIST_ADD(&backlog->pending, fixture_read(row));
    }
    return sql_done(rows);
}

static void ladder_backlog_free(ladder_backlog *backlog) {
    free(backlog->playable_ids.items);
    free(backlog->pending.items);
}

static bool thin_out(database *db, const ladder_record *ladder, failure *why) {
    return sql_done(SQL(db, why, SQL_THIN_HISTORY, sql_int(ladder->id)));
}

/* Releases `points`, a list of rank_history's rows. The next are not due for `rest_s`. */
static bool add_chart_points(database *db, const ladder_record *ladder, json_t *points,
                             double rest_s, failure *why) {
    return sql_done(SQL(db, why, SQL_ADD_CHART_POINTS, sql_int(ladder->id),
                        sql_int(ladder->root_id), sql_int(ladder->revision), sql_real(rest_s),
                        sql_json(points))) &&
           thin_out(db, ladder, why);
}

/* "waiting", "playing" or "idle". */
static bool set_activity(database *transaction, const ladder_record *ladder, const char *activity,
                         failure *why) {
    return sql_done(
        SQL(transaction, why, SQL_SET_ACTIVITY, sql_int(ladder->root_id), sql_text(activity)));
}

static bool list_playable(database *transaction, const ladder_record *ladder,
                          ladder_backlog *backlog, failure *why) {
    json_t *ids = sql_take_column(SQL(transaction, why, SQL_LIST_PLAYABLE, sql_int(ladder->id),
                                      sql_bool(ladder->paused), sql_int(ladder->terms.team_size)));
    for (size_t i = 0; i < json_array_size(ids); i++) {
        LIST_ADD(&backlog->playable_ids, json_integer_value(json_array_get(ids, i)));
    }
    return ids != NULL && matches_cancel_unplayable(transaction, ladder->id, ids, why);
}

typedef LIST(fixture) fixture_list;

static json_t *chart_points(const standings *table) {
    json_t *points = json_array();
    for (size_t place = 0; place < table->rated_count; place++) {
        const standing *row = &table->by_index[table->order[place]];
        json_array_append_new(
            points, json_pack("{sI sI so so so sb}", "bot_id", (json_int_t)row->who->bot_id, "rank",
                              (json_int_t)row->rank, "aps", json_measure(average_aps(&row->mean)),
                              "estimate", json_measure(row->estimate), "estimate_ci",
                              json_measure(row->estimate_ci), "provisional", row->is_provisional));
    }
    return points;
}

/* Opening the copy has a use even when no chart is due: a first load is slow, and best unlocked. */
static bool chart(database *db, const ladder_record *ladder, failure *why) {
    ladder_copy *copy = ladder_copy_open(db, ladder, why);
    if (copy == NULL) {
        return false;
    }
    json_t *points = ladder->is_chart_due ? chart_points(ladder_copy_standings(copy)) : NULL;
    ladder_copy_close(copy);
    /*
     * A point for each bot is a row to write, so a large ladder rests longer: 1,200 bots a minute.
     */
    double rest_s = fmax(2, (double)json_array_size(points) / 20);
    return points == NULL || add_chart_points(db, ladder, points, rest_s, why);
}

static void choose(schedule *plan, const ladder_backlog *backlog, fixture_list *chosen) {
    size_t depth = SPARE_MATCHES + backlog->running;
    fixture match;
    while (backlog->queued_debuts + chosen->count < depth && schedule_debut(plan, &match)) {
        LIST_ADD(chosen, match);
    }
    while (backlog->queued + chosen->count < depth && schedule_next(plan, &match)) {
        LIST_ADD(chosen, match);
    }
    for (size_t i = 0; i < chosen->count; i++) {
        chosen->items[i].seed = match_secret_seed();
    }
}

static const char *activity_of(const ladder_record *ladder, const ladder_backlog *backlog,
                               size_t added) {
    if (backlog->queued + backlog->running + added > 0) {
        return "playing";
    }
    bool has_failures = backlog->pending.count > 0;
    return has_failures || backlog->playable_ids.count < (size_t)ladder->terms.entrants ? "waiting"
                                                                                        : "idle";
}

static bool queue_more(database *transaction, const ladder_record *ladder,
                       const ladder_backlog *backlog, failure *why) {
    ladder_copy *copy = ladder_copy_open(transaction, ladder, why);
    if (copy == NULL) {
        return false;
    }
    schedule_request request = {ladder_copy_field(copy),     ladder_copy_forecast(copy),
                                ladder->terms.entrants,      ladder->target,
                                backlog->playable_ids.items, backlog->playable_ids.count,
                                backlog->pending.items,      backlog->pending.count};
    schedule *plan = schedule_create(&request, (rng)match_secret_seed());
    fixture_list chosen = {0};
    choose(plan, backlog, &chosen);
    schedule_destroy(plan);
    ladder_copy_close(copy);

    match_order order = {.settings = ladder->terms.settings,
                         .ladder_id = ladder->id,
                         .has_memory = ladder->has_memory};
    bool good = (chosen.count == 0 ||
                 matches_add(transaction, &order, chosen.items, chosen.count, NULL, why)) &&
                set_activity(transaction, ladder, activity_of(ladder, backlog, chosen.count), why);
    free(chosen.items);
    return good;
}

enum { FED_BY_SERVERS = 0, FED_BY_NOBODY = -1 };

static bool may_feed(const ladder_record *ladder, int64_t feeder) {
    return feeder == FED_BY_SERVERS || ladder->fed_by == FED_BY_NOBODY || ladder->fed_by == feeder;
}

static bool feed(database *transaction, const ladder_record *ladder, int64_t feeder, failure *why) {
    ladder_backlog backlog = {0};
    bool good =
        sql_done(SQL(transaction, why, SQL_MARK_AS_FED, sql_int(ladder->id), sql_int(feeder))) &&
        list_playable(transaction, ladder, &backlog, why) &&
        list_pending(transaction, ladder, &backlog, why) &&
        (ladder->paused || queue_more(transaction, ladder, &backlog, why));
    ladder_backlog_free(&backlog);
    return good;
}

static bool top_up(database *db, ladder_record *ladder, int64_t feeder, failure *why) {
    database *transaction = db_begin(db, why);
    bool good = transaction != NULL && ladder_lock(transaction, NULL, ladder->id, ladder, why) &&
                (!may_feed(ladder, feeder) || feed(transaction, ladder, feeder, why));
    return db_end(transaction, good, why);
}

static bool advance(database *db, const json_t *slug, failure *why) {
    ladder_record ladder;
    if (!ladder_get(db, json_string_value(slug), 0, &ladder, why)) {
        return false;
    }
    bool is_root = ladder.id == ladder.root_id;
    return (!is_root || ladder_apply_trials(db, &ladder, why)) && chart(db, &ladder, why) &&
           (!is_root || top_up(db, &ladder, FED_BY_SERVERS, why));
}

const scheduled_task LADDER_TASK = {"advance a ladder", "ladder", SQL_LIST_LADDERS, advance, NULL};

/* Only the scheduler's thread uses these. */
static int64_t own_feeder_number, last_fed_ns;

static bool feed_if_unfed(database *db, const json_t *slug, failure *why) {
    own_feeder_number = own_feeder_number == 0 ? 1 + match_secret_seed() : own_feeder_number;
    ladder_record ladder;
    if (!ladder_get(db, json_string_value(slug), 0, &ladder, why)) {
        return false;
    }
    if (ladder.id != ladder.root_id || ladder.paused || !may_feed(&ladder, own_feeder_number)) {
        return true;
    }
    last_fed_ns = clock_now_ns();
    ladder_copy *copy = ladder_copy_open(db, &ladder, why); /* a first load is best unlocked */
    ladder_copy_close(copy);
    return copy != NULL && top_up(db, &ladder, own_feeder_number, why);
}

/* Hundreds of workers must not each ask the database about every result. */
static bool is_feeding(void) {
    return last_fed_ns != 0 && clock_now_ns() - last_fed_ns < 10 * SECOND_NS;
}

const scheduled_task UNFED_LADDER_TASK = {"feed a ladder", "ladder", SQL_LIST_LADDERS,
                                          feed_if_unfed, is_feeding};
