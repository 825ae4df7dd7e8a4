#include "rating/belief.h"

#include <cblas.h>
#include <lapacke.h>
#include <stdlib.h>
#include <string.h>

/* The variance, among bots, of how steeply their shares fall with the opponent's strength. */
#define STEEPNESS_SPREAD 0.03

/* A bot's own misses take over from the ladder's after about this many pairings. */
#define ERRATICNESS_WEIGHT 10.0

enum { MOST_STEPS = 12 };

prior prior_of_stranger(const ladder_model *model) {
    prior self = {memory_new(model->ladder.count, sizeof *self.against), model->strengths.spread,
                  1};
    for (size_t rival = 0; rival < model->ladder.count; rival++) {
        self.against[rival] =
            (expectation){exp(model->strengths.values[rival]), model->strengths.variances[rival],
                          model->styles.unexplained[rival]};
    }
    return self;
}

/* The share against one opponent, as a linear function of the weights, near the current level. */
typedef struct {
    double share;            /* with that level, and the other weights at 0 */
    double terms[MAX_TERMS]; /* how the share moves with each weight */
    double variance;         /* of the true share around that function */
    double chance;           /* of one battle around the true share */
} linear_share;

static double level_of(const belief *self) {
    return self->weights[0] * sqrt(self->before->level_spread);
}

/* `handicap` is e to the power of minus the level. */
static linear_share linearise(const belief *self, double handicap, size_t rival) {
    const ladder_model *model = self->model;
    const expectation *expected = &self->before->against[rival];
    linear_share line;
    line.share = 1 / (1 + expected->odds_against * handicap);
    double slope = line.share * (1 - line.share);
    double spread = share_spread(line.share);
    line.terms[0] = slope * sqrt(self->before->level_spread);
    line.terms[1] =
        slope * model->strengths.values[rival] * sqrt(STEEPNESS_SPREAD * self->before->novelty);
    double scale = sqrt(spread * self->before->novelty);
    for (int style = 0; style < model->styles.count; style++) {
        line.terms[2 + style] = scale * model->styles.loadings[rival][style];
    }
    line.variance = spread * expected->mismatch + slope * slope * expected->level_variance;
    line.chance = spread * model->strengths.chance;
    return line;
}

static double share_of(const belief *self, const linear_share *line) {
    double share =
        line->share + cblas_ddot(self->term_count - 1, line->terms + 1, 1, self->weights + 1, 1);
    return fmin(1, fmax(0, share));
}

/* In a melee one battle gives a result against each of the others, and their luck is shared. */
static double variance_of(const belief *self, const linear_share *line, double battles) {
    return line->variance + line->chance * (self->model->ladder.entrants / 2.0) / battles;
}

/* The results as rows of a regression whose errors are standard normal. */
typedef struct {
    double *rows, *targets;
    double log_variances;
} regression;

static void set_up(const belief *self, const meeting_list *met, regression *problem) {
    double handicap = exp(-level_of(self));
    problem->log_variances = 0;
    for (size_t i = 0; i < met->count; i++) {
        linear_share line = linearise(self, handicap, met->items[i].rival);
        double deviation = sqrt(variance_of(self, &line, met->items[i].battles));
        for (int term = 0; term < self->term_count; term++) {
            problem->rows[i * (size_t)self->term_count + (size_t)term] =
                line.terms[term] / deviation;
        }
        problem->targets[i] =
            (met->items[i].share - line.share + line.terms[0] * self->weights[0]) / deviation;
        problem->log_variances += 2 * log(deviation);
    }
}

/* Leaves the Cholesky factor of the precision in `covariance`. The prior keeps that positive. */
static void solve(belief *self, const regression *problem, int count) {
    int terms = self->term_count;
    memset(self->covariance, 0, sizeof self->covariance);
    memset(self->weights, 0, sizeof self->weights);
    for (int term = 0; term < terms; term++) {
        self->covariance[term * terms + term] = 1;
    }
    cblas_dsyrk(CblasColMajor, CblasUpper, CblasNoTrans, terms, count, 1, problem->rows, terms, 1,
                self->covariance, terms);
    cblas_dgemv(CblasColMajor, CblasNoTrans, terms, count, 1, problem->rows, terms,
                problem->targets, 1, 0, self->weights, 1);
    LAPACKE_dposv_work(LAPACK_COL_MAJOR, 'U', terms, 1, self->covariance, terms, self->weights,
                       terms);
}

/*
 * The variances have a common factor of the bot's own, with an inverse gamma prior. So the evidence
 * and the interval are Student's, and one wild result does not pass for certainty.
 */
static void conclude(belief *self, regression *problem, int count) {
    int terms = self->term_count;
    cblas_dgemv(CblasColMajor, CblasTrans, terms, count, -1, problem->rows, terms, self->weights, 1,
                1, problem->targets, 1);
    double squares = cblas_ddot(count, problem->targets, 1, problem->targets, 1) +
                     cblas_ddot(terms, self->weights, 1, self->weights, 1);
    double freedom = ERRATICNESS_WEIGHT + count;
    self->erraticness = (ERRATICNESS_WEIGHT + squares) / (freedom - 2);
    self->log_evidence =
        -(problem->log_variances + freedom * log(ERRATICNESS_WEIGHT + squares)) / 2;
    for (int term = 0; term < terms; term++) {
        self->log_evidence -= log(self->covariance[term * terms + term]);
    }
    LAPACKE_dpotri_work(LAPACK_COL_MAJOR, 'U', terms, self->covariance, terms);
}

belief belief_fit(const ladder_model *model, const prior *before, const meeting_list *met) {
    belief self = {model, before, .term_count = 2 + model->styles.count};
    regression problem = {memory_new(met->count * MAX_TERMS + 1, sizeof(double)),
                          memory_new(met->count + 1, sizeof(double)), 0};
    double longest_step = 1.5 / sqrt(before->level_spread);
    for (int step = 0; step < MOST_STEPS; step++) {
        double earlier = self.weights[0];
        set_up(&self, met, &problem);
        solve(&self, &problem, (int)met->count);
        double change = self.weights[0] - earlier;
        self.weights[0] = earlier + fmax(-longest_step, fmin(longest_step, change));
        if (fabs(change) < 1e-3 * longest_step) {
            break;
        }
    }
    conclude(&self, &problem, (int)met->count);
    free(problem.rows);
    free(problem.targets);
    return self;
}

/* Sets `out` to the covariance times `terms`, and returns the variance that those terms have. */
static double apply_covariance(const belief *self, const double *terms, double *out) {
    cblas_dsymv(CblasColMajor, CblasUpper, self->term_count, 1, self->covariance, self->term_count,
                terms, 1, 0, out, 1);
    return cblas_ddot(self->term_count, terms, 1, out, 1);
}

void belief_await(belief *self, size_t rival) {
    linear_share line = linearise(self, exp(-level_of(self)), rival);
    double moved[MAX_TERMS];
    double variance = apply_covariance(self, line.terms, moved) + variance_of(self, &line, 1);
    cblas_dsyr(CblasColMajor, CblasUpper, self->term_count, -1 / variance, moved, 1,
               self->covariance, self->term_count);
}

/* `moved` becomes the covariance of the weights with the sum. */
static prediction sum_shares(const belief *self, const uint32_t *rivals, size_t count,
                             double *moved) {
    double handicap = exp(-level_of(self));
    double terms[MAX_TERMS] = {0};
    prediction sum = {0};
    for (size_t i = 0; i < count; i++) {
        linear_share line = linearise(self, handicap, rivals[i]);
        cblas_daxpy(self->term_count, 1, line.terms, 1, terms, 1);
        sum.total += share_of(self, &line);
        sum.variance += line.variance + line.chance;
    }
    sum.variance = self->erraticness * (sum.variance + apply_covariance(self, terms, moved));
    return sum;
}

prediction belief_predict(const belief *self, const uint32_t *rivals, size_t count) {
    double unused[MAX_TERMS];
    return sum_shares(self, rivals, count, unused);
}

/* Seeing y lowers the variance of x by the square of their covariance, over the variance of y. */
void belief_add_gains(const belief *self, const uint32_t *rivals, size_t count, double weight,
                      double *gains) {
    double with_sum[MAX_TERMS];
    sum_shares(self, rivals, count, with_sum);
    double handicap = exp(-level_of(self));
    for (size_t i = 0; i < count; i++) {
        linear_share line = linearise(self, handicap, rivals[i]);
        double unused[MAX_TERMS];
        double own = line.variance + line.chance;
        double covariance = own + cblas_ddot(self->term_count, line.terms, 1, with_sum, 1);
        gains[i] += weight * self->erraticness * covariance * covariance /
                    (own + apply_covariance(self, line.terms, unused));
    }
}

static expectation expectation_of(double share, double mismatch) {
    double kept = fmin(0.995, fmax(0.005, share));
    return (expectation){(1 - kept) / kept, 0, mismatch};
}

prior prior_of_successor(const belief *old, const meeting_list *met, double level_spread,
                         double novelty) {
    const ladder_model *model = old->model;
    double handicap = exp(-level_of(old));
    prior self = {memory_new(model->ladder.count, sizeof *self.against),
                  level_spread + old->covariance[0] * old->before->level_spread, novelty};
    for (size_t rival = 0; rival < model->ladder.count; rival++) {
        linear_share line = linearise(old, handicap, rival);
        self.against[rival] =
            expectation_of(share_of(old, &line), model->styles.unexplained[rival]);
        self.against[rival].level_variance = old->before->against[rival].level_variance;
    }
    /* Where the old version has played, its own result counts as far as it was no chance. */
    for (const meeting *each = met->items; each != LIST_END(met); each++) {
        linear_share line = linearise(old, handicap, each->rival);
        double share = share_of(old, &line);
        double trust = line.variance / variance_of(old, &line, each->battles);
        double left = 1 - trust * (1 - novelty);
        self.against[each->rival] =
            expectation_of(share + trust * sqrt(1 - novelty) * (each->share - share),
                           left * model->styles.unexplained[each->rival]);
    }
    return self;
}
