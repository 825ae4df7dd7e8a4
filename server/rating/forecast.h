/*
 * Estimates of each bot's final APS, and of what a further battle would tell. A forecast is fitted
 * to a field as it once was. Members keep their indexes, so it can serve that field as it grows.
 */
#pragma once

#include "rating/field.h"

typedef struct forecast forecast;

forecast *forecast_fit(const ladder_field *field, int rounds, int entrants);

/* The same in two steps. Only the first reads the field, and only the second takes long. */
forecast *forecast_begin(const ladder_field *field, int rounds, int entrants);
void forecast_finish(forecast *self);
void forecast_free(forecast *self); /* takes NULL */

/* In points. */
typedef struct {
    double unmet_share; /* the mean that it is expected to get from the bots that it has not met */
    double estimate;
    double variance; /* of the estimate */
    double gain;     /* by how much a typical new pairing would lower that */
    size_t pairings; /* that this rests on */
} outlook;

/* NULL for a member that was not active. */
const outlook *forecast_outlook(const forecast *self, size_t index);

/* The same for any pairings of any bot, such as a retired one's, or those of an earlier day. */
outlook forecast_judge(const forecast *self, const ladder_field *field, int64_t bot_id,
                       const rival_pairings *played, const rival_pairings *inherited);

/* The CPU seconds that the member adds to a duel; or for FIELD_NOBODY, that a usual one does. */
double forecast_cost(const forecast *self, size_t index);

/*
 * Sets gains[RIVAL], for each active member that this one has yet to meet, to how much their battle
 * would lower this one's variance. The rest become 0. `pending`, which may be NULL, marks the
 * rivals whose battles with it are on the way.
 */
void forecast_gains(const forecast *self, const ladder_field *field, size_t index,
                    const bool *pending, double *gains);
