#include "league/ladder_care.h"

#include <math.h>
#include <stdlib.h>

#include "league/entering.h"
#include "store/ladder_feed.h"
#include "store/matches.h"
#include "store/rank_history.h"

/*
 * It queues this many matches more than it has running. Few, so that each is chosen on fresh
 * results; and the number doubles from pass to pass for as long as workers are free to take them.
 */
enum { SPARE_MATCHES = 2 };

typedef LIST(fixture) fixture_list;

static json_t *chart_points(const standings *table) {
    json_t *points = json_array();
    for (size_t place = 0; place < table->rated_count; place++) {
        const standing *row = &table->by_index[table->order[place]];
        json_array_append_new(
            points, json_pack("{sI sI so}", "bot_id", (json_int_t)row->who->bot_id, "rank",
                              (json_int_t)row->rank, "aps", json_measure(average_aps(&row->mean))));
    }
    return points;
}

/* Opening the view has a use even when no chart is due: a first load is slow, and best unlocked. */
static bool chart(store *db, ladder_views *views, const ladder_record *ladder, failure *why) {
    ladder_view *view = view_open(views, db, ladder, why);
    if (view == NULL) {
        return false;
    }
    json_t *points = ladder->is_chart_due ? chart_points(view_standings(view)) : NULL;
    view_close(view);
    /* A point for each bot is a row to write, so a large ladder rests longer: 1,200 bots a minute.
     */
    double rest_s = fmax(2, (double)json_array_size(points) / 20);
    return points == NULL || store_chart(db, ladder, points, rest_s, why);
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

static bool queue_more(store *transaction, ladder_views *views, const ladder_record *ladder,
                       const ladder_backlog *backlog, failure *why) {
    ladder_view *view = view_open(views, transaction, ladder, why);
    if (view == NULL) {
        return false;
    }
    schedule_request request = {view_field(view),
                                ladder->terms.entrants,
                                ladder->target,
                                backlog->playable_ids.items,
                                backlog->playable_ids.count,
                                backlog->pending.items,
                                backlog->pending.count};
    schedule *plan = schedule_create(&request, (rng)match_secret_seed());
    fixture_list chosen = {0};
    choose(plan, backlog, &chosen);
    schedule_destroy(plan);
    view_close(view);

    match_order order = {.settings = ladder->terms.settings, .ladder_id = ladder->id};
    bool good =
        (chosen.count == 0 ||
         store_add_matches(transaction, &order, chosen.items, chosen.count, NULL, why)) &&
        store_set_activity(transaction, ladder, activity_of(ladder, backlog, chosen.count), why);
    free(chosen.items);
    return good;
}

static bool feed(store *db, ladder_views *views, ladder_record *ladder, failure *why) {
    store *transaction = store_begin(db, why);
    ladder_backlog backlog = {0};
    bool good = transaction != NULL && store_lock_ladder(transaction, ladder, why) &&
                store_take_stock(transaction, ladder, &backlog, why) &&
                (ladder->paused || queue_more(transaction, views, ladder, &backlog, why));
    ladder_backlog_free(&backlog);
    return store_end(transaction, good, why);
}

bool ladder_tend(store *db, ladder_views *views, const char *slug, failure *why) {
    ladder_record ladder;
    return store_get_ladder(db, slug, 0, &ladder, why) &&
           (ladder.id != ladder.root_id || entering_apply_trials(db, &ladder, why)) &&
           chart(db, views, &ladder, why) &&
           (ladder.id != ladder.root_id || feed(db, views, &ladder, why));
}
