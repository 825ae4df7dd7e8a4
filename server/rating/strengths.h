/*
 * One strength for each bot, such that a's share against b is about 1 / (1 + e^(b - a)): the model
 * of Bradley and Terry (1952). Shares are no counts of wins, so it is fitted by quasi-likelihood
 * (Wedderburn, 1974), with a variance in proportion to p (1 - p). The spread of the strengths and
 * of the shares are estimated along with them (Schall, 1991).
 */
#pragma once

#include "rating/survey.h"

typedef struct {
    double *values, *variances; /* by index; around 0 */
    double spread;              /* the variance of the bots' strengths */
    /* These two are multiplied by share_spread(), and then are variances of a share. */
    double mismatch; /* how far a pairing's true share lies from what the strengths give */
    double chance;   /* how far one battle lies from that true share */
} strengths;

strengths strengths_fit(const survey *ladder);
void strengths_free(strengths *self);

static inline double logistic(double log_odds) {
    return 1 / (1 + exp(-log_odds));
}

/* The small term keeps one surprise in a lopsided pairing from outweighing all the others. */
static inline double share_spread(double share) {
    return share * (1 - share) + 0.01;
}
