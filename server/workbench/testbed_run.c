#include "workbench/testbed_run.h"

#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "rating/testbed.h"
#include "workbench/match_pool.h"

/* Against each opponent, before any is preferred. */
enum { FEWEST_FOR_PRECISION = 3 };

typedef struct {
    const workbench *bench;
    const testbed_order *order;
    size_t count; /* of opponents, and so of these two */
    stratum *strata;
    double *weights;
    LIST(local_match) matches;
} testbed;

static double share_of(const json_t *own, const json_t *other, const char *field) {
    double sum = json_number_at(own, field) + json_number_at(other, field);
    return sum == 0 ? 50 : 100 * json_number_at(own, field) / sum;
}

static double score_against(scoring_style style, const json_t *own, const json_t *other,
                            int rounds) {
    switch (style) {
    case STYLE_SURVIVAL_FIRSTS:
        return share_of(own, other, "firsts");
    case STYLE_SURVIVAL_SCORE:
        return share_of(own, other, "survival");
    case STYLE_BULLET_DAMAGE:
        return json_number_at(own, "bullet_damage") / rounds;
    case STYLE_MOVEMENT:
        return 100 - json_number_at(other, "bullet_damage") / rounds;
    default:
        return share_of(own, other, "score");
    }
}

/* In a melee it is the mean over the opponents. */
static double score_of(const testbed *self, const local_match *match) {
    size_t others = json_array_size(match->results) - 1;
    double sum = 0;
    for (size_t i = 1; i <= others; i++) {
        sum += score_against(self->order->style, json_array_get(match->results, 0),
                             json_array_get(match->results, i), self->bench->settings.rounds);
    }
    return sum / (double)others;
}

static size_t group_size(const testbed *self, const char *group, size_t among_first) {
    size_t size = 0;
    for (size_t i = 0; i < among_first; i++) {
        size += text_equal(self->bench->opponents[i].group, group);
    }
    return size;
}

/* As in RoboRunner, each group counts the same. Opponents outside any group make one more. */
static void weigh_opponents(testbed *self) {
    double groups = 0;
    for (size_t i = 0; i < self->count; i++) {
        groups += group_size(self, self->bench->opponents[i].group, i) == 0;
    }
    for (size_t i = 0; i < self->count; i++) {
        self->weights[i] =
            1 / (groups * (double)group_size(self, self->bench->opponents[i].group, self->count));
    }
}

static int even_repeats(const testbed_order *order) {
    return order->precision > 0 && order->repeats > FEWEST_FOR_PRECISION ? FEWEST_FOR_PRECISION
                                                                         : order->repeats;
}

static bool is_precise(const testbed *self) {
    for (size_t i = 0; i < self->count; i++) {
        if (self->strata[i].count < even_repeats(self->order)) {
            return false;
        }
    }
    return testbed_is_precise(self->strata, self->weights, self->count, self->order->precision);
}

/* Matches that have begun all count, or quick kills would weigh more. */
static bool choose_match(void *context, local_match *next) {
    testbed *self = context;
    size_t chosen = 0;
    for (size_t i = 1; i < self->count; i++) {
        chosen = self->strata[i].begun < self->strata[chosen].begun ? i : chosen;
    }
    if (self->strata[chosen].begun >= even_repeats(self->order)) {
        chosen =
            self->order->precision == 0 || is_precise(self)
                ? self->count
                : testbed_choose(self->strata, self->weights, self->count, self->order->repeats);
    }
    if (chosen < self->count) {
        *next = (local_match){self->order->bot, chosen, .repeat = self->strata[chosen].begun++};
    }
    return chosen < self->count;
}

static bool take_match(void *context, local_match *ended) {
    testbed *self = context;
    self->strata[ended->opponent].is_adaptive = self->order->precision > 0;
    stratum_add(&self->strata[ended->opponent], score_of(self, ended), ended->seconds);
    LIST_ADD(&self->matches, *ended);
    return true;
}

/* A precision takes time by the square. */
static double seconds_left(const testbed *self, double radius) {
    double spent = 0;
    for (size_t i = 0; i < self->count; i++) {
        spent += self->strata[i].seconds;
    }
    double even = 0;
    double most = 0;
    for (const stratum *own = self->strata; own < self->strata + self->count; own++) {
        double each =
            own->count > 0 ? own->seconds / own->count : spent / (double)self->matches.count;
        even += each * fmax(0, even_repeats(self->order) - own->count);
        most += each * (self->order->repeats - own->count);
    }
    double wanted =
        self->order->precision > 0 ? spent * (pow(radius / self->order->precision, 2) - 1) : 0;
    return fmin(most, fmax(even, wanted)) / self->bench->thread_count;
}

static void print_progress(void *context, FILE *out) {
    const testbed *self = context;
    testbed_score total = testbed_weigh(self->strata, self->weights, self->count);
    fprintf(out, "%zu", self->matches.count);
    if (self->order->precision == 0) {
        fprintf(out, " of %zu", self->count * (size_t)self->order->repeats);
    }
    fputs(" matches played", out);
    if (isfinite(total.value)) {
        fprintf(out, ", score %.2f", total.value);
    }
    if (isfinite(total.radius)) {
        fprintf(out, " ± %.2f", total.radius);
    }
    if (self->matches.count > 0) {
        long seconds = lround(ceil(seconds_left(self, total.radius)));
        fprintf(out, ", about %ld:%02ld left", seconds / 60, seconds % 60);
    }
}

/* Adds the score, the counts and the statistics of the opponents that have a weight. */
static json_t *add_findings(json_t *row, const testbed *self, const double *weights) {
    stats_sum sums[2] = {0};
    int matches = 0;
    int forfeits = 0;
    for (const local_match *match = self->matches.items; match != LIST_END(&self->matches);
         match++) {
        bool has_forfeit = false;
        for (size_t i = 0; weights[match->opponent] > 0 && i < json_array_size(match->results);
             i++) {
            stats_sum more = stats_of_entrant(match->stats, (int)i);
            stats_add(&sums[i > 0], &more);
            has_forfeit |=
                !text_equal(json_text_at(json_array_get(match->results, i), "outcome"), "ok");
        }
        matches += weights[match->opponent] > 0;
        forfeits += has_forfeit;
    }
    testbed_score found = testbed_weigh(self->strata, weights, self->count);
    json_object_update_new(row, json_pack("{so so si si so so}", "score", json_measure(found.value),
                                          "score_ci", json_measure(found.radius), "matches",
                                          matches, "forfeits", forfeits, "stats",
                                          stats_add_json(json_object(), &sums[0]), "opponent_stats",
                                          stats_add_json(json_object(), &sums[1])));
    return row;
}

static void add_parts(json_t *report, const testbed *self) {
    const opposition *opponents = self->bench->opponents;
    double *weights = memory_new(self->count, sizeof *weights);
    for (size_t own = 0; own < self->count; own++) {
        const char *group = opponents[own].group;
        for (size_t i = 0; i < self->count; i++) {
            weights[i] = i == own;
        }
        json_t *row = json_pack("{ss ss?}", "opponent", opponents[own].label, "group",
                                group[0] == '\0' ? NULL : group);
        json_array_append_new(json_field(report, "opponents"), add_findings(row, self, weights));
        if (group[0] != '\0' && group_size(self, group, own) == 0) {
            double size = (double)group_size(self, group, self->count);
            for (size_t i = 0; i < self->count; i++) {
                weights[i] = text_equal(opponents[i].group, group) / size;
            }
            json_array_append_new(json_field(report, "groups"),
                                  add_findings(json_pack("{ss}", "group", group), self, weights));
        }
    }
    free(weights);
}

static int compare_matches(const void *left, const void *right) {
    const local_match *a = left;
    const local_match *b = right;
    return a->opponent == b->opponent ? a->repeat - b->repeat : (int)a->opponent - (int)b->opponent;
}

static json_t *battles_json(testbed *self) {
    json_t *rows = json_array();
    if (self->matches.count > 0) {
        qsort(self->matches.items, self->matches.count, sizeof(local_match), compare_matches);
    }
    for (const local_match *match = self->matches.items; match != LIST_END(&self->matches);
         match++) {
        json_array_append_new(rows, json_pack("{ss sI so sb sO}", "opponent",
                                              self->bench->opponents[match->opponent].label, "seed",
                                              (json_int_t)match->seed, "score",
                                              json_measure(score_of(self, match)), "cached",
                                              match->was_cached, "results", match->results));
    }
    return rows;
}

static json_t *report_of(testbed *self) {
    const testbed_order *order = self->order;
    json_t *report = json_pack("{ss ss ss? ss so?}", "name", order->bot->name, "version",
                               order->bot->version, "title", order->title, "style",
                               scoring_style_name(order->style), "precision_reached",
                               order->precision > 0 ? json_boolean(is_precise(self)) : NULL);
    json_object_update_new(report, workbench_settings_json(self->bench));
    add_findings(report, self, self->weights);
    json_object_update_new(
        report, json_pack("{s[] s[] so}", "groups", "opponents", "battles", battles_json(self)));
    add_parts(report, self);
    return report;
}

json_t *testbed_run(const workbench *bench, const testbed_order *order, failure *why) {
    size_t count = bench->opponent_count;
    testbed self = {bench, order, count, memory_new(count, sizeof(stratum)),
                    .weights = memory_new(count, sizeof(double))};
    weigh_opponents(&self);
    pool_owner owner = {&self, choose_match, take_match, print_progress};
    json_t *report = match_pool_run(bench, &owner, why) ? report_of(&self) : NULL;
    for (size_t i = 0; i < self.matches.count; i++) {
        local_match_free(&self.matches.items[i]);
    }
    free(self.matches.items);
    free(self.strata);
    free(self.weights);
    return report;
}
