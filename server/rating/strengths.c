#include "rating/strengths.h"

#include <stdlib.h>

/* What is assumed of a ladder until its results say otherwise, and how many results that is worth.
 */
#define USUAL_SPREAD 1.5
#define SPREAD_WEIGHT 3.0
#define USUAL_MISMATCH 0.045
#define MISMATCH_WEIGHT 8.0
#define LEAST_MISMATCH 0.001

#define TOLERANCE 1e-8
enum { MOST_SWEEPS = 300 };

/* What one sweep finds, for the next one's variances. */
typedef struct {
    double squares, excess, weights, parameters;
} sweep_sums;

/* One step of Newton's method for one bot. `odds` holds e to the power of each strength. */
static void step_bot(strengths *self, const meeting_list *met, size_t index, double *odds,
                     sweep_sums *sums) {
    double slope = -self->values[index] / self->spread;
    double curvature = 1 / self->spread;
    for (const meeting *each = met->items; each != LIST_END(met); each++) {
        double expected = odds[index] / (odds[index] + odds[each->rival]);
        double change = expected * (1 - expected);
        double chance = self->chance / each->battles;
        double weight = 1 / (share_spread(expected) * (self->mismatch + chance));
        double miss = each->share - expected;
        slope += weight * change * miss;
        curvature += weight * change * change;
        sums->excess += (weight * miss * miss) / 2;
        sums->weights += 0.5;
    }
    double step = fmax(-1, fmin(1, slope / curvature));
    self->values[index] += step;
    self->variances[index] = 1 / curvature;
    odds[index] = exp(self->values[index]);
    sums->parameters += 1 - self->variances[index] / self->spread;
}

/* Results fix only differences, and the prior alone would take many sweeps to centre them. */
static void centre(strengths *self, const survey *ladder, double *odds, sweep_sums *sums) {
    double total = 0;
    double count = 0;
    for (size_t index = 0; index < ladder->count; index++) {
        total += self->values[index];
        count += ladder->bots[index].met.count > 0;
    }
    for (size_t index = 0; index < ladder->count; index++) {
        self->values[index] -= ladder->bots[index].met.count > 0 ? total / count : 0;
        odds[index] = exp(self->values[index]);
        sums->squares += self->values[index] * self->values[index];
    }
}

static double mean_chance(const strengths *self, const survey *ladder) {
    double total = 1;
    double count = 1;
    for (size_t index = 0; index < ladder->count; index++) {
        const meeting_list *met = &ladder->bots[index].met;
        for (size_t i = 0; i < met->count; i++) {
            total += 1 / met->items[i].battles;
            count++;
        }
    }
    return self->chance * total / count;
}

static void update_variances(strengths *self, double chance, const sweep_sums *sums) {
    double freedom = fmax(0, sums->weights - sums->parameters);
    double observed = (self->mismatch + chance) * sums->excess - chance * freedom;
    self->mismatch = fmax(LEAST_MISMATCH, (observed + MISMATCH_WEIGHT * USUAL_MISMATCH) /
                                              (freedom + MISMATCH_WEIGHT));
    self->spread =
        (sums->squares + SPREAD_WEIGHT * USUAL_SPREAD) / (sums->parameters + SPREAD_WEIGHT);
}

strengths strengths_fit(const survey *ladder) {
    const double usual_share = 0.7;
    strengths self = {memory_new(ladder->count, sizeof(double)),
                      memory_new(ladder->count, sizeof(double)), USUAL_SPREAD, USUAL_MISMATCH,
                      ladder->usual_variance / share_spread(usual_share)};
    double chance = mean_chance(&self, ladder);
    double *odds = memory_new(ladder->count, sizeof *odds);
    centre(&self, ladder, odds, &(sweep_sums){0});
    double last_squares = 0;
    for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
        sweep_sums sums = {0};
        for (size_t index = 0; index < ladder->count; index++) {
            step_bot(&self, &ladder->bots[index].met, index, odds, &sums);
        }
        centre(&self, ladder, odds, &sums);
        if (sweep > 4 && fabs(sums.squares - last_squares) <= TOLERANCE * sums.squares) {
            break;
        }
        last_squares = sums.squares;
        /* The first sweeps' misses are those of the starting values. */
        if (sweep >= 3) {
            update_variances(&self, chance, &sums);
        }
    }
    free(odds);
    return self;
}

void strengths_free(strengths *self) {
    free(self->values);
    free(self->variances);
}
