/*
 * What strengths miss. Bots that do unexpectedly well against one opponent tend to do so against
 * certain others, such as all those that ram. The principal components of the settled bots' misses
 * find such groups, and are shrunk as in probabilistic PCA (Tipping and Bishop, 1999).
 */
#pragma once

#include "rating/strengths.h"

enum { MAX_STYLES = 16 };

typedef struct {
    int count; /* 0 until enough bots have settled */
    /* By opponent. A bot's miss against it, over the root of share_spread(), is about the sum of
     * these, each times a weight of the bot's own that is standard normal. */
    double (*loadings)[MAX_STYLES];
    double *unexplained; /* by opponent: what is left of the strengths' mismatch */
} styles;

styles styles_fit(const survey *ladder, const strengths *fitted);
void styles_free(styles *self);
