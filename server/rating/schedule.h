/* Which matches a ladder should play next. docs/ladders.md gives the reasoning. */
#pragma once

#include "base/rng.h"
#include "rating/field.h"
#include "rating/fixture.h"

/* A bot has met it once it has met everyone, and has reached either figure. */
typedef struct {
    int64_t battles;
    double ci; /* of its APS; 0 if only the battles count */
} ladder_target;

typedef struct {
    const ladder_field *ladder;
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

/*
 * Draws two members for a volunteer to play, likelier the more that would tell. It takes time in
 * proportion to the members, and reserves nothing. Returns false if no battle is wanted.
 */
bool schedule_suggest(const ladder_field *ladder, ladder_target target, rng *chance,
                      size_t pair[2]);
