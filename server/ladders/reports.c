#include "ladders/reports.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "ladders/ladder_copy.h"
#include "rating/field.h"
#include "rating/pairing.h"
#include "rating/standings.h"

/* Some bots' pairings, set out like the field's members, beside the standings. */
typedef struct {
    ladder_copy *copy;
    const standings *table;
    int rounds;
    rival_pairings found[2];
    pairing *rows[2];
} sheet;

static void sheet_close(sheet *self) {
    ladder_copy_close(self->copy);
    for (size_t i = 0; i < COUNT_OF(self->rows); i++) {
        free(self->found[i].items);
        free(self->rows[i]);
    }
}

static pairing *set_out(const ladder_field *members, const rival_pairings *found) {
    pairing *row = memory_new(members->members.count, sizeof *row);
    for (size_t i = 0; i < found->count; i++) {
        size_t index = field_find(members, found->items[i].rival_id);
        if (index != FIELD_NOBODY) {
            row[index] = found->items[i].sum;
        }
    }
    return row;
}

/* They come from the database, since the copy may hold nothing of a retired bot. */
static bool sheet_open(sheet *self, report_source source, const int64_t *bot_ids, size_t count,
                       failure *why) {
    *self = (sheet){.rounds = source.ladder->terms.settings.rounds};
    bool good = true;
    for (size_t i = 0; good && i < count; i++) {
        good = ladder_read_pairings(source.db, source.ladder, bot_ids[i], &self->found[i], why);
    }
    self->copy = good ? ladder_copy_open(source.db, source.ladder, why) : NULL;
    for (size_t i = 0; self->copy != NULL && i < count; i++) {
        self->rows[i] = set_out(ladder_copy_field(self->copy), &self->found[i]);
    }
    if (self->copy == NULL) {
        sheet_close(self);
        return false;
    }
    self->table = ladder_copy_standings(self->copy);
    return true;
}

static json_t *identity_json(const standing *row) {
    return json_pack("{sI sI ss ss}", "rank", (json_int_t)row->rank, "bot_id",
                     (json_int_t)row->who->bot_id, "name", row->who->name, "version",
                     row->who->version);
}

static json_t *with(json_t *object, json_t *more) {
    json_object_update_new(object, more);
    return object;
}

static json_t *measures_json(const average *mean, double anpp, double vote) {
    return json_pack("{so so so so so so sI sI so}", "aps", json_measure(average_aps(mean)),
                     "aps_ci", json_measure(pairing_interval(average_error(mean))), "pwin",
                     json_measure(average_pwin(mean)), "anpp", json_measure(anpp), "vote",
                     json_measure(vote), "survival", json_measure(average_survival(mean)),
                     "pairings", (json_int_t)mean->pairings, "battles", (json_int_t)mean->battles,
                     "latest_at", json_timestamp(mean->latest_ms));
}

static json_t *standing_json(const standing *row) {
    return with(json_pack("{so so sb}", "estimate", json_measure(row->estimate), "estimate_ci",
                          json_measure(row->estimate_ci), "provisional", row->is_provisional),
                measures_json(&row->mean, row->anpp, row->vote));
}

static standing measure_retired(sheet *page, int64_t bot_id) {
    standing retired = {.estimate = NAN, .estimate_ci = NAN, .anpp = NAN, .vote = NAN};
    for (size_t place = 0; place < page->table->count; place++) {
        average_add(&retired.mean, &page->rows[0][page->table->order[place]], page->rounds);
    }
    if (retired.mean.pairings > 0) {
        outlook judged = forecast_judge(page->table->outlooks, page->table->source, bot_id,
                                        &page->found[0], &(rival_pairings){0});
        retired.estimate = judged.estimate;
        retired.estimate_ci = pairing_interval(judged.variance);
    }
    retired.is_provisional =
        pairings_are_provisional(retired.mean.pairings, (int64_t)page->table->count);
    return retired;
}

json_t *report_standings(report_source source, failure *why) {
    sheet page;
    if (!sheet_open(&page, source, NULL, 0, why)) {
        return NULL;
    }
    json_t *rows = json_array();
    for (size_t place = 0; place < page.table->count; place++) {
        const standing *row = &page.table->by_index[page.table->order[place]];
        json_array_append_new(rows, with(identity_json(row), standing_json(row)));
    }
    sheet_close(&page);
    return rows;
}

json_t *report_standing(report_source source, int64_t bot_id, failure *why) {
    sheet page;
    if (!sheet_open(&page, source, &bot_id, 1, why)) {
        return NULL;
    }
    const standing *active = standings_find(page.table, bot_id);
    standing own = active == NULL ? measure_retired(&page, bot_id) : *active;
    json_t *row = with(json_pack("{so}", "rank", json_id((int64_t)own.rank)), standing_json(&own));
    sheet_close(&page);
    return row;
}

static json_t *pairing_json(const sheet *page, const standing *own, size_t index) {
    const standing *rival = &page->table->by_index[index];
    /* For an active bot the copy's own figures, which the rival's extremes were taken from. */
    pairing sum = own == NULL ? page->rows[0][index]
                              : field_pairing(page->table->source,
                                              (size_t)(own - page->table->by_index), index);
    if (sum.battles == 0) {
        return NULL;
    }
    double share = pairing_share(&sum);
    return with(
        identity_json(rival),
        json_pack("{si so so so so so sI so}", "imported_battles", sum.imported_battles, "aps",
                  json_measure(share), "aps_ci",
                  json_measure(pairing_interval(pairing_error(&sum))), "npp",
                  json_measure(own == NULL ? NAN : standings_npp(rival, share)), "survival",
                  json_measure(pairing_survival(&sum, page->rounds)), "knnpbi",
                  json_measure(own == NULL ? NAN : standings_knnpbi(page->table, own, rival)),
                  "battles", (json_int_t)sum.battles, "latest_at", json_timestamp(sum.latest_ms)));
}

json_t *report_pairings(report_source source, int64_t bot_id, failure *why) {
    sheet page;
    if (!sheet_open(&page, source, &bot_id, 1, why)) {
        return NULL;
    }
    const standing *own = standings_find(page.table, bot_id);
    json_t *rows = json_array();
    for (size_t place = 0; place < page.table->count; place++) {
        size_t index = page.table->order[place];
        json_t *row = &page.table->by_index[index] == own ? NULL : pairing_json(&page, own, index);
        if (row != NULL) {
            json_array_append_new(rows, row);
        }
    }
    sheet_close(&page);
    return rows;
}

static json_t *common_row(const sheet *page, size_t index) {
    const pairing *own = &page->rows[0][index];
    const pairing *other = &page->rows[1][index];
    return with(identity_json(&page->table->by_index[index]),
                json_pack("{so so so so so sI sI}", "aps", json_measure(pairing_share(own)),
                          "rival_aps", json_measure(pairing_share(other)), "difference",
                          json_measure(pairing_share(own) - pairing_share(other)), "survival",
                          json_measure(pairing_survival(own, page->rounds)), "rival_survival",
                          json_measure(pairing_survival(other, page->rounds)), "battles",
                          (json_int_t)own->battles, "rival_battles", (json_int_t)other->battles));
}

static json_t *side_json(int64_t bot_id, const average *mean) {
    json_t *side = with(json_pack("{sI}", "bot_id", (json_int_t)bot_id), measures_json(mean, 0, 0));
    json_object_del(side, "anpp");
    json_object_del(side, "vote");
    return side;
}

const char *report_verdict(double difference, double radius) {
    if (isnan(radius)) {
        return NULL;
    }
    if (fabs(difference) <= radius) {
        return "tie";
    }
    return difference > 0 ? "better" : "worse";
}

/* One battle shows no spread, so it is given the usual one, which is wider in a shorter match. */
static double error_of(const pairing *sum, int rounds) {
    return sum->battles < 2 ? USUAL_VARIANCE * 35 / rounds : pairing_error(sum);
}

json_t *report_common(report_source source, const int64_t bot_ids[2], failure *why) {
    sheet page;
    if (!sheet_open(&page, source, bot_ids, 2, why)) {
        return NULL;
    }
    average means[2] = {0};
    double errors = 0;
    json_t *rows = json_array();
    for (size_t place = 0; place < page.table->count; place++) {
        size_t index = page.table->order[place];
        if (page.rows[0][index].battles > 0 && page.rows[1][index].battles > 0) {
            average_add(&means[0], &page.rows[0][index], page.rounds);
            average_add(&means[1], &page.rows[1][index], page.rounds);
            errors += error_of(&page.rows[0][index], page.rounds) +
                      error_of(&page.rows[1][index], page.rounds);
            json_array_append_new(rows, common_row(&page, index));
        }
    }
    sheet_close(&page);
    double difference = average_aps(&means[0]) - average_aps(&means[1]);
    /* The first is as for APS, where pairings with several battles stand for those with one. */
    double radius = pairing_interval(fmax(average_error(&means[0]) + average_error(&means[1]),
                                          errors / pow((double)means[0].pairings, 2)));
    return json_pack("{so so so so so ss? so}", "bot", side_json(bot_ids[0], &means[0]), "rival",
                     side_json(bot_ids[1], &means[1]), "difference", json_measure(difference),
                     "low", json_measure(difference - radius), "high",
                     json_measure(difference + radius), "verdict",
                     report_verdict(difference, radius), "opponents", rows);
}
