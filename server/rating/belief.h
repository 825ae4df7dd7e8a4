/*
 * What one bot's results say about its share against every opponent. It is a Bayesian linear
 * regression, made linear by Laplace's approximation (Bishop, Pattern Recognition and Machine
 * Learning, sections 3.3 and 4.4). Its terms are the bot's level, how much an opponent's strength
 * matters to it, and its weight for each style.
 */
#pragma once

#include "rating/styles.h"

typedef struct {
    survey ladder;
    strengths strengths;
    styles styles;
} ladder_model;

/* What is expected against one opponent, before the bot has played. */
typedef struct {
    double odds_against;
    double level_variance; /* of the logarithm of that */
    double mismatch;       /* as in `strengths`: what no term of the regression covers */
} expectation;

typedef struct {
    expectation *against; /* by opponent */
    double level_spread;  /* the variance of its level */
    double novelty;       /* how much of a stranger's variance the other terms have */
} prior;

/* A prior is released by free(self.against). */
prior prior_of_stranger(const ladder_model *model);

enum { MAX_TERMS = 2 + MAX_STYLES };

typedef struct {
    const ladder_model *model;
    const prior *before;
    int term_count;
    double weights[MAX_TERMS]; /* each is standard normal before any result */
    double covariance[MAX_TERMS * MAX_TERMS];
    double log_evidence; /* how well the prior foresaw the results */
    double erraticness;  /* the factor by which its own variances exceed the ladder's */
} belief;

belief belief_fit(const ladder_model *model, const prior *before, const meeting_list *met);

/* Narrows it as a result against that opponent will, whatever the result. */
void belief_await(belief *self, size_t rival);

/* Of the sum of its shares against some opponents. */
typedef struct {
    double total, variance;
} prediction;

prediction belief_predict(const belief *self, const uint32_t *rivals, size_t count);

/* Adds to gains[i], times `weight`, how much a battle with rivals[i] would lower that variance. */
void belief_add_gains(const belief *self, const uint32_t *rivals, size_t count, double weight,
                      double *gains);

/* For a new version, which keeps all but `novelty` of what the belief's bot did in `met`. */
prior prior_of_successor(const belief *old, const meeting_list *met, double level_spread,
                         double novelty);
