/* Which matches a ladder should play next. docs/ladders.md gives the reasoning. */
#pragma once

#include "base/rng.h"
#include "rating/fixture.h"
#include "rating/forecast.h"

/* A bot has met it once it has met everyone, and has reached either figure. */
typedef struct {
    int64_t battles;
    double ci; /* of its APS; 0 if only the battles count */
} ladder_target;

typedef struct {
    const ladder_field *ladder;
    const forecast *outlooks;
    int entrants; /* in each match */
    ladder_target target;
    const int64_t *playable_ids; /* the bots that can be played just now */
    size_t playable_count;
    const fixture *pending; /* matches whose results are still to come */
    size_t pending_count;
} schedule_request;

/* It lasts until the field changes. */
typedef struct schedule schedule;

schedule *schedule_create(const schedule_request *request, rng seed);
void schedule_destroy(schedule *self);

/* Both return false if no such match is wanted. What they choose counts as pending from then on. */
bool schedule_debut(schedule *self, fixture *match);
bool schedule_next(schedule *self, fixture *match);

/* So much above any other need that missing pairings always come first. */
#define MISSING_NEED 1e12

/* By how much one more battle would lower the variance of the pairing's mean. */
double schedule_need(const pairing *sum, int pending);

/* A duel's, as a multiple of the usual. It is 1 in a melee, whose company is drawn at random. */
double schedule_cost(const schedule_request *request, size_t index, size_t rival);
