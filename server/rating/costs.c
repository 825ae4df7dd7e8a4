#include "rating/costs.h"

enum { SWEEPS = 8 };

/* A bot is taken to have had this much of a duel at the usual cost. */
#define USUAL_WEIGHT 0.5

/* The geometric mean, since a few bots cost fifty times as much as most. */
static double usual_cost(const survey *ladder) {
    double logarithms = 0;
    double count = 0;
    for (size_t index = 0; index < ladder->count; index++) {
        const meeting_list *met = &ladder->bots[index].met;
        for (const meeting *each = met->items; each != LIST_END(met); each++) {
            if (each->cpu_s > 0 && each->rival < index) {
                logarithms += logf(each->cpu_s / 2);
                count++;
            }
        }
    }
    return count == 0 ? 1 : exp(logarithms / count);
}

/* A long duel's time is the less certain, so each counts by the inverse square of its rival's cost.
 */
static double cost_given_others(const costs *self, const meeting_list *met) {
    double total = USUAL_WEIGHT * self->usual;
    double weights = USUAL_WEIGHT;
    for (const meeting *each = met->items; each != LIST_END(met); each++) {
        if (each->cpu_s > 0) {
            double rival_cost = self->seconds[each->rival];
            double weight = 2 * self->usual / (self->usual + rival_cost);
            total += weight * weight * (each->cpu_s - rival_cost);
            weights += weight * weight;
        }
    }
    return fmax(total / weights, self->usual / 5);
}

costs costs_fit(const survey *ladder) {
    costs self = {memory_new(ladder->count, sizeof(double)), usual_cost(ladder)};
    for (size_t index = 0; index < ladder->count; index++) {
        self.seconds[index] = self.usual;
    }
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (size_t index = 0; index < ladder->count; index++) {
            self.seconds[index] = cost_given_others(&self, &ladder->bots[index].met);
        }
    }
    return self;
}
