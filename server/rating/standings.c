#include "rating/standings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static inline void add_measures(average *mean, const pairing *sum, double share, double survival,
                                double error) {
    mean->pairings++;
    mean->battles += sum->battles;
    mean->wins += share > 50;
    mean->shares += share;
    mean->survivals += survival;
    if (!isnan(error)) {
        mean->error_count++;
        mean->errors += error;
    }
    if (sum->latest_ms > mean->latest_ms) {
        mean->latest_ms = sum->latest_ms;
    }
}

void average_add(average *mean, const pairing *sum, int rounds) {
    if (sum->battles > 0) {
        add_measures(mean, sum, pairing_share(sum), pairing_survival(sum, rounds),
                     pairing_error(sum));
    }
}

static double per_pairing(const average *mean, double total) {
    return mean->pairings == 0 ? NAN : total / (double)mean->pairings;
}

double average_aps(const average *mean) {
    return per_pairing(mean, mean->shares);
}

double average_error(const average *mean) {
    return mean->error_count == 0 ? NAN
                                  : per_pairing(mean, mean->errors / (double)mean->error_count);
}

double average_pwin(const average *mean) {
    return per_pairing(mean, 100 * (double)mean->wins);
}

double average_survival(const average *mean) {
    return per_pairing(mean, mean->survivals);
}

/* Takes in a share that someone has against the target. */
static inline void note_extremes(standing *target, double share) {
    if (share > target->highest) {
        target->highest = share;
        target->highest_count = 0;
    }
    target->highest_count += share == target->highest;
    target->lowest = share < target->lowest ? share : target->lowest;
}

static inline void take_in(standing *own, standing *rival, const pairing *sum, int rounds) {
    pairing reversed = pairing_reversed(*sum);
    double share = pairing_share(sum);
    double rival_share = 50 - pairing_mean_lead(sum);
    double error = pairing_error(sum);
    add_measures(&own->mean, sum, share, pairing_survival(sum, rounds), error);
    add_measures(&rival->mean, sum, rival_share, pairing_survival(&reversed, rounds), error);
    note_extremes(rival, share);
    note_extremes(own, rival_share);
}

double standings_npp(const standing *rival, double share) {
    double span = rival->highest - rival->lowest;
    return span > 0 ? 100 * (share - rival->lowest) / span : 100;
}

static inline void credit(standing *scorer, const standing *target, double share) {
    scorer->anpp += standings_npp(target, share);
    if (share == target->highest) {
        scorer->vote += 100.0 / target->highest_count;
    }
}

static inline void take_in_relative(standing *own, standing *rival, const pairing *sum,
                                    int rounds) {
    (void)rounds;
    double lead = pairing_mean_lead(sum);
    credit(own, rival, 50 + lead);
    credit(rival, own, 50 - lead);
}

/* Each pairing once, in the order of memory. */
__attribute__((always_inline)) static inline void
visit_pairings(standings *table, int rounds,
               void (*visit)(standing *, standing *, const pairing *, int)) {
    for (size_t index = 0; index < table->source->members.count; index++) {
        const pairing *row = field_row(table->source, index);
        standing own = table->by_index[index]; /* a copy can stay in registers */
        for (size_t rival = 0; own.who != NULL && rival < index; rival++) {
            if (row[rival].battles > 0 && table->by_index[rival].who != NULL) {
                visit(&own, &table->by_index[rival], &row[rival], rounds);
            }
        }
        table->by_index[index] = own;
    }
}

static void estimate(standing *row, const ladder_field *source, const forecast *outlooks) {
    size_t index = (size_t)(row->who - source->members.items);
    const outlook *expected = forecast_outlook(outlooks, index);
    double rivals = (double)source->active_count - 1;
    double unmet = rivals - (double)row->mean.pairings;
    /* One that entered since the forecast goes by its APS for a moment, and has no interval. */
    double unmet_share = expected == NULL ? average_aps(&row->mean) : expected->unmet_share;
    bool is_rated = row->mean.pairings > 0;
    row->estimate = is_rated ? (row->mean.shares + unmet * unmet_share) / rivals : NAN;
    row->estimate_ci = is_rated && expected != NULL ? pairing_interval(expected->variance) : NAN;
    row->is_provisional = field_is_provisional(source, index);
}

/* Figures are rounded, so that a tie does not depend on the order in which shares were summed. */
static int compare_by(const standing *a, double figure_a, const standing *b, double figure_b) {
    double key_a = isnan(figure_a) ? -1 : round(figure_a * 1e8);
    double key_b = isnan(figure_b) ? -1 : round(figure_b * 1e8);
    if (key_a != key_b) {
        return key_a > key_b ? -1 : 1;
    }
    int by_name = strcmp(a->who->name, b->who->name);
    return by_name != 0 ? by_name : strcmp(a->who->version, b->who->version);
}

static int compare_estimates(const void *left, const void *right, void *rows) {
    const standing *a = (standing *)rows + *(const size_t *)left;
    const standing *b = (standing *)rows + *(const size_t *)right;
    return compare_by(a, a->estimate, b, b->estimate);
}

static int compare_aps(const void *left, const void *right, void *rows) {
    const standing *a = (standing *)rows + *(const size_t *)left;
    const standing *b = (standing *)rows + *(const size_t *)right;
    return compare_by(a, average_aps(&a->mean), b, average_aps(&b->mean));
}

static void rank(standings *table) {
    memcpy(table->aps_order, table->order, table->count * sizeof *table->order);
    qsort_r(table->order, table->count, sizeof *table->order, compare_estimates, table->by_index);
    qsort_r(table->aps_order, table->count, sizeof *table->order, compare_aps, table->by_index);
    for (size_t place = 0; place < table->count; place++) {
        table->by_index[table->order[place]].rank = place + 1;
        table->by_index[table->aps_order[place]].aps_rank = place + 1;
    }
}

void standings_compute(standings *table, const ladder_field *source, const forecast *outlooks,
                       int rounds) {
    *table = (standings){.source = source,
                         .outlooks = outlooks,
                         .by_index = memory_new(source->members.count, sizeof *table->by_index),
                         .order = memory_new(source->members.count, sizeof *table->order),
                         .aps_order = memory_new(source->members.count, sizeof *table->order)};
    for (size_t index = 0; index < source->members.count; index++) {
        if (source->members.items[index].active) {
            table->by_index[index] = (standing){
                .who = &source->members.items[index], .lowest = INFINITY, .highest = -INFINITY};
            table->order[table->count++] = index;
        }
    }
    visit_pairings(table, rounds, take_in);
    visit_pairings(table, rounds, take_in_relative);
    for (size_t place = 0; place < table->count; place++) {
        standing *row = &table->by_index[table->order[place]];
        row->anpp = per_pairing(&row->mean, row->anpp);
        row->vote = per_pairing(&row->mean, row->vote);
        estimate(row, source, outlooks);
        table->rated_count += row->mean.pairings > 0;
    }
    rank(table);
}

void standings_free(standings *table) {
    free(table->by_index);
    free(table->order);
    free(table->aps_order);
    *table = (standings){0};
}

const standing *standings_find(const standings *table, int64_t bot_id) {
    size_t index = field_find(table->source, bot_id);
    return index == FIELD_NOBODY || table->by_index[index].who == NULL ? NULL
                                                                       : &table->by_index[index];
}

static double share_between(const standings *table, size_t index, size_t rival) {
    pairing sum = index == rival ? (pairing){0} : field_pairing(table->source, index, rival);
    return pairing_share(&sum);
}

double standings_knnpbi(const standings *table, const standing *own, const standing *rival) {
    /* The window is LiteRumble's, lopsided as it is, so that figures can be compared. */
    size_t place = own->aps_rank - 1;
    size_t reach = (size_t)ceil(sqrt((double)table->rated_count) / 2);
    size_t target = (size_t)(rival - table->by_index);
    double total = 0;
    int count = 0;
    for (size_t other = place > reach ? place - reach : 0;
         other < place + reach && other + 1 < table->rated_count; other++) {
        double share = other == place ? NAN : share_between(table, table->aps_order[other], target);
        if (!isnan(share)) {
            total += share;
            count++;
        }
    }
    return count == 0 ? 0 : share_between(table, table->aps_order[place], target) - total / count;
}
