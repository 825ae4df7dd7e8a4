#include "rating/forecast.h"

#include <stdlib.h>

#include "rating/belief.h"
#include "rating/costs.h"

struct forecast {
    ladder_model model;
    prior stranger;
    costs costs;
    outlook *outlooks;
};

/*
 * Most new versions are small changes, but one may be a rewrite, or broken. Each kind is fitted,
 * and counts by how well it foresaw the results (Hoeting and others, Bayesian Model Averaging,
 * 1999).
 */
static const struct {
    double chance, level_spread, novelty;
} CHANGES[] = {{0.6, 0.01, 0.1}, {0.3, 0.15, 0.4}};
#define STRANGER_CHANCE 0.1

enum { MAX_BELIEFS = 1 + COUNT_OF(CHANGES) };

typedef struct {
    size_t count;
    prior priors[COUNT_OF(CHANGES)];
    belief beliefs[MAX_BELIEFS];
    double weights[MAX_BELIEFS];
} mixture;

static void weigh_beliefs(mixture *self) {
    double best = -INFINITY;
    for (size_t i = 0; i < self->count; i++) {
        best = fmax(best, self->beliefs[i].log_evidence);
    }
    double total = 0;
    for (size_t i = 0; i < self->count; i++) {
        double chance = i == 0 ? STRANGER_CHANCE : CHANGES[i - 1].chance;
        self->weights[i] = chance * exp(self->beliefs[i].log_evidence - best);
        total += self->weights[i];
    }
    for (size_t i = 0; i < self->count; i++) {
        self->weights[i] /= total;
    }
}

static void mixture_fit(mixture *self, const forecast *source, const surveyed_bot *bot) {
    const ladder_model *model = &source->model;
    *self = (mixture){.count = bot->inherited.count == 0 ? 1 : MAX_BELIEFS};
    self->beliefs[0] = belief_fit(model, &source->stranger, &bot->met);
    if (self->count > 1) {
        belief old = belief_fit(model, &source->stranger, &bot->inherited);
        for (size_t i = 0; i < COUNT_OF(CHANGES); i++) {
            self->priors[i] = prior_of_successor(&old, &bot->inherited, CHANGES[i].level_spread,
                                                 CHANGES[i].novelty);
            self->beliefs[i + 1] = belief_fit(model, &self->priors[i], &bot->met);
        }
    }
    weigh_beliefs(self);
}

static void mixture_free(mixture *self) {
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++) {
        free(self->priors[i].against);
    }
}

typedef LIST(uint32_t) rival_list;

static prediction mixture_predict(const mixture *self, const rival_list *unmet) {
    prediction each[MAX_BELIEFS];
    prediction mixed = {0};
    for (size_t i = 0; i < self->count; i++) {
        each[i] = belief_predict(&self->beliefs[i], unmet->items, unmet->count);
        mixed.total += self->weights[i] * each[i].total;
    }
    for (size_t i = 0; i < self->count; i++) {
        mixed.variance +=
            self->weights[i] * (each[i].variance + pow(each[i].total - mixed.total, 2));
    }
    return mixed;
}

/* `skipped` may be NULL. */
static rival_list list_unmet(const survey *ladder, const surveyed_bot *bot, const bool *skipped) {
    bool *is_met = memory_new(ladder->count, sizeof *is_met);
    for (size_t i = 0; i < bot->met.count; i++) {
        is_met[bot->met.items[i].rival] = true;
    }
    rival_list unmet = {0};
    for (uint32_t rival = 0; rival < ladder->count; rival++) {
        if (ladder->bots[rival].is_active && ladder->bots[rival].bot_id != bot->bot_id &&
            !is_met[rival] && (skipped == NULL || !skipped[rival])) {
            LIST_ADD(&unmet, rival);
        }
    }
    free(is_met);
    return unmet;
}

/* In a melee, a battle's luck goes into several of a bot's pairings at once. */
static outlook outlook_of(const survey *ladder, const surveyed_bot *bot, size_t unmet_count,
                          prediction unmet) {
    double played = 0;
    for (size_t i = 0; i < bot->met.count; i++) {
        played += bot->met.items[i].share;
    }
    double scale = 100 / (double)(bot->met.count + unmet_count);
    double noise = survey_noise(ladder, bot) * ladder->entrants / 2;
    /* It is as if the prior were one more pairing, and each of those left were the last. */
    double gain = unmet.variance / (double)(unmet_count == 0 ? 1 : unmet_count);
    gain = fmax(gain, unmet.variance / ((double)bot->met.count + 2));
    return (outlook){.unmet_share = unmet_count == 0 ? 50 : 100 * unmet.total / (double)unmet_count,
                     .estimate = scale * (played + unmet.total),
                     .variance = scale * scale * (noise + unmet.variance),
                     .gain = scale * scale * gain,
                     .pairings = bot->met.count};
}

static outlook judge(const forecast *self, const surveyed_bot *bot) {
    rival_list unmet = list_unmet(&self->model.ladder, bot, NULL);
    prediction expected = {0};
    if (unmet.count > 0) {
        mixture believed;
        mixture_fit(&believed, self, bot);
        expected = mixture_predict(&believed, &unmet);
        mixture_free(&believed);
    }
    free(unmet.items);
    return outlook_of(&self->model.ladder, bot, unmet.count, expected);
}

/* A settled bot lacks so few pairings that strengths alone will do, at a hundredth of the work. */
static outlook judge_settled(const forecast *self, size_t index) {
    const strengths *fitted = &self->model.strengths;
    const surveyed_bot *bot = &self->model.ladder.bots[index];
    rival_list unmet = list_unmet(&self->model.ladder, bot, NULL);
    prediction expected = {0};
    for (size_t i = 0; i < unmet.count; i++) {
        double share = logistic(fitted->values[index] - fitted->values[unmet.items[i]]);
        expected.total += share;
        expected.variance += share_spread(share) * (fitted->mismatch + fitted->chance) +
                             pow(share * (1 - share), 2) * fitted->variances[unmet.items[i]];
    }
    free(unmet.items);
    return outlook_of(&self->model.ladder, bot, unmet.count, expected);
}

forecast *forecast_begin(const ladder_field *field, int rounds, int entrants) {
    forecast *self = memory_new(1, sizeof *self);
    self->model.ladder = survey_take(field, rounds, entrants);
    return self;
}

void forecast_finish(forecast *self) {
    ladder_model *model = &self->model;
    survey_complete(&model->ladder);
    model->strengths = strengths_fit(&model->ladder);
    model->styles = styles_fit(&model->ladder, &model->strengths);
    self->stranger = prior_of_stranger(model);
    self->costs = costs_fit(&model->ladder);
    self->outlooks = memory_new(model->ladder.count, sizeof *self->outlooks);
    for (size_t index = 0; index < model->ladder.count; index++) {
        surveyed_bot *bot = &model->ladder.bots[index];
        if (bot->is_active) {
            self->outlooks[index] =
                bot->is_provisional ? judge(self, bot) : judge_settled(self, index);
        }
        surveyed_bot_free(bot);
    }
}

forecast *forecast_fit(const ladder_field *field, int rounds, int entrants) {
    forecast *self = forecast_begin(field, rounds, entrants);
    forecast_finish(self);
    return self;
}

void forecast_free(forecast *self) {
    if (self != NULL) {
        survey_free(&self->model.ladder);
        strengths_free(&self->model.strengths);
        styles_free(&self->model.styles);
        free(self->stranger.against);
        free(self->costs.seconds);
        free(self->outlooks);
        free(self);
    }
}

const outlook *forecast_outlook(const forecast *self, size_t index) {
    const survey *ladder = &self->model.ladder;
    return index < ladder->count && ladder->bots[index].is_active ? &self->outlooks[index] : NULL;
}

outlook forecast_judge(const forecast *self, const ladder_field *field, int64_t bot_id,
                       const rival_pairings *played, const rival_pairings *inherited) {
    const survey *ladder = &self->model.ladder;
    surveyed_bot bot = {.bot_id = bot_id};
    for (size_t i = 0; i < played->count; i++) {
        survey_add(ladder, &bot, field_find(field, played->items[i].rival_id),
                   &played->items[i].sum);
    }
    survey_add_inherited(ladder, &bot, field, inherited);
    outlook found = judge(self, &bot);
    surveyed_bot_free(&bot);
    return found;
}

double forecast_cost(const forecast *self, size_t index) {
    return index < self->model.ladder.count ? self->costs.seconds[index] : self->costs.usual;
}

static surveyed_bot survey_member(const survey *ladder, const ladder_field *field, size_t index) {
    const field_member *member = &field->members.items[index];
    surveyed_bot bot = {.bot_id = member->bot_id};
    for (size_t rival = 0; rival < field->members.count; rival++) {
        if (rival != index) {
            pairing sum = field_pairing(field, index, rival);
            survey_add(ladder, &bot, rival, &sum);
        }
    }
    survey_add_inherited(ladder, &bot, field, &member->inherited);
    return bot;
}

void forecast_gains(const forecast *self, const ladder_field *field, size_t index,
                    const bool *pending, double *gains) {
    const survey *ladder = &self->model.ladder;
    surveyed_bot bot = survey_member(ladder, field, index);
    rival_list unmet = list_unmet(ladder, &bot, pending);
    double *found = memory_new(unmet.count, sizeof *found);
    mixture believed;
    mixture_fit(&believed, self, &bot);
    for (size_t i = 0; i < believed.count; i++) {
        for (size_t rival = 0; pending != NULL && rival < ladder->count; rival++) {
            if (pending[rival] && ladder->bots[rival].is_active) {
                belief_await(&believed.beliefs[i], rival);
            }
        }
        belief_add_gains(&believed.beliefs[i], unmet.items, unmet.count, believed.weights[i],
                         found);
    }
    for (size_t rival = 0; rival < field->members.count; rival++) {
        gains[rival] = 0;
    }
    for (size_t i = 0; i < unmet.count; i++) {
        gains[unmet.items[i]] = found[i] * pow(100 / fmax(1, (double)ladder->active_count - 1), 2);
    }
    mixture_free(&believed);
    free(found);
    free(unmet.items);
    surveyed_bot_free(&bot);
}
