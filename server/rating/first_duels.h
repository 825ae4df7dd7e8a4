/* Which missing pairing a ladder of duels should play first: that which tells most for its cost. */
#pragma once

#include "rating/forecast.h"

typedef struct {
    size_t one, other; /* in the field */
} member_pair;

typedef struct {
    const ladder_field *ladder;
    const forecast *outlooks;
    const bool *is_playable; /* by index; NULL if all the active members are */
    const member_pair *pending;
    size_t pending_count;
} duel_choice;

/* Each sets values[INDEX] for all members. They are 0 for those that cannot be chosen. */

/* How much the next pairing of each would narrow its estimate, for a CPU second. */
void duel_value_members(const duel_choice *choice, double *values);

/* How much a first battle of this member with each would narrow both estimates, likewise. */
void duel_value_rivals(const duel_choice *choice, size_t index, double *values);

/* Each gives FIELD_NOBODY if there is none to choose. */
size_t duel_best_rival(const duel_choice *choice, size_t index);
member_pair duel_best_pair(const duel_choice *choice);
