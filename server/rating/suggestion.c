#include "rating/suggestion.h"

#include <stdlib.h>

#include "rating/first_duels.h"

/* A rival whose value is a tenth lower is drawn about half as often. */
#define RIVAL_SHARPNESS 6

/* An index, with a chance in proportion to its value to that power; FIELD_NOBODY if all are 0. */
static size_t draw(const double *values, size_t count, double power, rng *chance) {
    size_t kept = FIELD_NOBODY;
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        double weight = pow(values[i], power);
        total += weight;
        kept = weight > 0 && rng_fraction(chance) * total < weight ? i : kept;
    }
    return kept;
}

static bool suggest_first_duel(const schedule_request *request, double *values, rng *chance,
                               size_t pair[2]) {
    size_t count = request->ladder->members.count;
    duel_choice choice = {.ladder = request->ladder, .outlooks = request->outlooks};
    duel_value_members(&choice, values);
    pair[0] = draw(values, count, 1, chance);
    if (pair[0] == FIELD_NOBODY) {
        return false;
    }
    duel_value_rivals(&choice, pair[0], values);
    pair[1] = draw(values, count, RIVAL_SHARPNESS, chance);
    return pair[1] != FIELD_NOBODY;
}

static bool suggest_by_need(const schedule_request *request, double *values, rng *chance,
                            size_t pair[2]) {
    const ladder_field *ladder = request->ladder;
    for (size_t index = 0; index < ladder->members.count; index++) {
        const field_member *bot = &ladder->members.items[index];
        double missing = (double)ladder->active_count - 1 - (double)bot->pairings;
        double lacking = fmax(0, (double)(request->target.battles - bot->battles));
        values[index] = bot->active ? missing * MISSING_NEED + lacking : 0;
    }
    pair[0] = draw(values, ladder->members.count, 1, chance);
    if (pair[0] == FIELD_NOBODY) {
        return false;
    }
    for (size_t rival = 0; rival < ladder->members.count; rival++) {
        values[rival] = 0;
        if (rival != pair[0] && ladder->members.items[rival].active) {
            pairing sum = field_pairing(ladder, pair[0], rival);
            values[rival] = schedule_need(&sum, 0) / schedule_cost(request, pair[0], rival);
        }
    }
    pair[1] = draw(values, ladder->members.count, 1, chance);
    return pair[1] != FIELD_NOBODY;
}

bool suggest_pair(const schedule_request *request, rng *chance, size_t pair[2]) {
    double *values = memory_new(request->ladder->members.count, sizeof *values);
    bool found = (request->entrants == 2 && suggest_first_duel(request, values, chance, pair)) ||
                 suggest_by_need(request, values, chance, pair);
    free(values);
    return found;
}
