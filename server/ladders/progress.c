#include "ladders/progress.h"

#include <stdlib.h>

#include "db/sql.h"
#include "ladders/ladder_copy.h"
#include "ladders/progress.sql.h"

enum { MOVERS_SHOWN = 10 };

static int compare_rival_ids(const void *id, const void *item) {
    int64_t a = *(const int64_t *)id;
    int64_t b = ((const rival_pairing *)item)->rival_id;
    return (a > b) - (a < b);
}

/* In the order in which it first met them. */
static bool read_in_order(report_source source, int64_t bot_id, rival_pairings *played,
                          failure *why) {
    rival_pairings by_id = {0};
    sql_rows *rows =
        ladder_read_pairings(source.db, source.ladder, bot_id, &by_id, why)
            ? SQL(source.db, why, SQL_LIST_RIVALS_IN_ORDER, sql_int(source.ladder->root_id),
                  sql_int(source.ladder->id), sql_int(bot_id))
            : NULL;
    for (sql_row row = {rows, 0}; by_id.count > 0 && row.index < sql_count(rows); row.index++) {
        int64_t rival_id = row_int64(row, "rival_id");
        const rival_pairing *found =
            bsearch(&rival_id, by_id.items, by_id.count, sizeof *found, compare_rival_ids);
        if (found != NULL) {
            LIST_ADD(played, *found);
        }
    }
    free(by_id.items);
    return sql_done(rows);
}

/* Each point is worked out afresh, from what is known of the opponents now. So nothing is stored.
 */
static json_t *settling_json(ladder_copy *copy, int64_t bot_id, const rival_pairings *played,
                             const rival_pairings *inherited) {
    const forecast *outlooks = ladder_copy_forecast(copy);
    json_t *points = json_array();
    for (size_t count = 0; count < played->count;) {
        count += 1 + count / 3;
        count = count < played->count ? count : played->count;
        outlook then = forecast_judge(outlooks, ladder_copy_field(copy), bot_id,
                                      &(rival_pairings){played->items, count, 0}, inherited);
        json_array_append_new(points,
                              json_pack("{sI so so}", "pairings", (json_int_t)count, "estimate",
                                        json_measure(then.estimate), "estimate_ci",
                                        json_measure(pairing_interval(then.variance))));
    }
    return points;
}

static json_t *read_settling(report_source source, const int64_t bot_ids[2], failure *why) {
    rival_pairings played = {0};
    rival_pairings inherited = {0};
    ladder_copy *copy =
        read_in_order(source, bot_ids[0], &played, why) &&
                ladder_read_pairings(source.db, source.ladder, bot_ids[1], &inherited, why)
            ? ladder_copy_open(source.db, source.ladder, why)
            : NULL;
    json_t *points = copy == NULL ? NULL : settling_json(copy, bot_ids[0], &played, &inherited);
    ladder_copy_close(copy);
    free(played.items);
    free(inherited.items);
    return points;
}

static double number_at(const json_t *object, const char *field) {
    return json_is_number(json_field(object, field)) ? json_number_value(json_field(object, field))
                                                     : NAN;
}

/* Takes them out of the list of common opponents. */
static json_t *take_movers(json_t *opponents) {
    json_t *movers = json_array();
    while (json_array_size(movers) < MOVERS_SHOWN && json_array_size(opponents) > 0) {
        size_t best = 0;
        for (size_t i = 1; i < json_array_size(opponents); i++) {
            best = fabs(number_at(json_array_get(opponents, i), "difference")) >
                           fabs(number_at(json_array_get(opponents, best), "difference"))
                       ? i
                       : best;
        }
        json_array_append(movers, json_array_get(opponents, best));
        json_array_remove(opponents, best);
    }
    return movers;
}

static json_t *change_json(json_t *previous, const json_t *own, const json_t *old, json_t *common) {
    double change = number_at(own, "estimate") - number_at(old, "estimate");
    double radius = hypot(number_at(own, "estimate_ci"), number_at(old, "estimate_ci"));
    json_object_update_new(
        previous, json_pack("{so so}", "estimate", json_measure(number_at(old, "estimate")),
                            "estimate_ci", json_measure(number_at(old, "estimate_ci"))));
    return json_pack("{sO so so ss? so}", "previous", previous, "change", json_measure(change),
                     "change_ci", json_measure(radius), "verdict", report_verdict(change, radius),
                     "movers", take_movers(json_field(common, "opponents")));
}

static json_t *read_change(report_source source, const int64_t bot_ids[2], failure *why) {
    if (bot_ids[1] == 0) {
        return json_pack("{sn sn sn sn s[]}", "previous", "change", "change_ci", "verdict",
                         "movers");
    }
    json_t *previous = sql_take_object(SQL(source.db, why, SQL_NAME_BOT, sql_int(bot_ids[1])));
    json_t *own = previous == NULL ? NULL : report_standing(source, bot_ids[0], why);
    json_t *old = own == NULL ? NULL : report_standing(source, bot_ids[1], why);
    json_t *common = old == NULL ? NULL : report_common(source, bot_ids, why);
    json_t *change = common == NULL ? NULL : change_json(previous, own, old, common);
    json_decref(common);
    json_decref(old);
    json_decref(own);
    json_decref(previous);
    return change;
}

json_t *report_progress(report_source source, int64_t bot_id, failure *why) {
    int64_t bot_ids[2] = {bot_id, 0};
    json_t *report = ladder_find_predecessor(source.db, source.ladder, bot_id, &bot_ids[1], why)
                         ? read_change(source, bot_ids, why)
                         : NULL;
    if (report != NULL &&
        json_object_set_new(report, "settling", read_settling(source, bot_ids, why)) != 0) {
        json_decref(report);
        return NULL;
    }
    return report;
}
