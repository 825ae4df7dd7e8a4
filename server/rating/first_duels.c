#include "rating/first_duels.h"

#include <stdlib.h>

/* For a member that has entered since the forecast: about that of a bot with no pairings. */
#define NEWCOMER_GAIN 200.0

static bool can_play(const duel_choice *choice, size_t index) {
    return choice->ladder->members.items[index].active &&
           (choice->is_playable == NULL || choice->is_playable[index]);
}

/* Each pairing that has come or is on its way since the forecast leaves less to gain. */
static double *list_gains(const duel_choice *choice) {
    const ladder_field *ladder = choice->ladder;
    double *gains = memory_new(ladder->members.count, sizeof *gains);
    for (size_t i = 0; i < choice->pending_count; i++) {
        gains[choice->pending[i].one]++;
        gains[choice->pending[i].other]++;
    }
    for (size_t index = 0; index < ladder->members.count; index++) {
        const outlook *known = forecast_outlook(choice->outlooks, index);
        double then = known == NULL ? 0 : (double)known->pairings;
        double now = fmax(then, (double)ladder->members.items[index].pairings + gains[index]);
        /* Never 0, so that every pairing is played in the end. */
        gains[index] =
            (known == NULL ? NEWCOMER_GAIN : known->gain) * pow((then + 1) / (now + 1), 2) + 1e-12;
    }
    return gains;
}

void duel_value_members(const duel_choice *choice, double *values) {
    const ladder_field *ladder = choice->ladder;
    double *gains = list_gains(choice);
    for (size_t index = 0; index < ladder->members.count; index++) {
        bool lacks = ladder->members.items[index].pairings + 1 < (int64_t)ladder->active_count;
        double cost =
            forecast_cost(choice->outlooks, index) + forecast_cost(choice->outlooks, FIELD_NOBODY);
        values[index] = lacks && can_play(choice, index) ? gains[index] / cost : 0;
    }
    free(gains);
}

static bool *mark_pending(const duel_choice *choice, size_t index) {
    bool *is_pending = memory_new(choice->ladder->members.count, sizeof *is_pending);
    for (size_t i = 0; i < choice->pending_count; i++) {
        member_pair pair = choice->pending[i];
        if (pair.one == index || pair.other == index) {
            is_pending[pair.one == index ? pair.other : pair.one] = true;
        }
    }
    return is_pending;
}

/* Sets 1 for each rival that it can meet for the first time, and returns whether there is any. */
static bool mark_open(const duel_choice *choice, size_t index, const bool *is_pending,
                      double *values) {
    bool any = false;
    for (size_t rival = 0; rival < choice->ladder->members.count; rival++) {
        bool is_open = rival != index && can_play(choice, rival) && !is_pending[rival] &&
                       field_pairing(choice->ladder, index, rival).battles == 0;
        values[rival] = is_open;
        any = any || is_open;
    }
    return any;
}

void duel_value_rivals(const duel_choice *choice, size_t index, double *values) {
    size_t count = choice->ladder->members.count;
    bool *is_pending = mark_pending(choice, index);
    if (mark_open(choice, index, is_pending, values)) {
        double *own_gains = memory_new(count, sizeof *own_gains);
        double *gains = list_gains(choice);
        forecast_gains(choice->outlooks, choice->ladder, index, is_pending, own_gains);
        for (size_t rival = 0; rival < count; rival++) {
            values[rival] *=
                (own_gains[rival] + gains[rival]) /
                (forecast_cost(choice->outlooks, index) + forecast_cost(choice->outlooks, rival));
        }
        free(gains);
        free(own_gains);
    }
    free(is_pending);
}

static size_t index_of_highest(const double *values, size_t count) {
    size_t best = FIELD_NOBODY;
    for (size_t i = 0; i < count; i++) {
        best = values[i] > (best == FIELD_NOBODY ? 0 : values[best]) ? i : best;
    }
    return best;
}

size_t duel_best_rival(const duel_choice *choice, size_t index) {
    double *values = memory_new(choice->ladder->members.count, sizeof *values);
    duel_value_rivals(choice, index, values);
    size_t rival = index_of_highest(values, choice->ladder->members.count);
    free(values);
    return rival;
}

member_pair duel_best_pair(const duel_choice *choice) {
    size_t count = choice->ladder->members.count;
    double *values = memory_new(count, sizeof *values);
    duel_value_members(choice, values);
    member_pair best = {FIELD_NOBODY, FIELD_NOBODY};
    while (best.other == FIELD_NOBODY &&
           (best.one = index_of_highest(values, count)) != FIELD_NOBODY) {
        best.other = duel_best_rival(choice, best.one);
        values[best.one] = 0;
    }
    free(values);
    return best;
}
