/* Points, as engines count them and as results show them. */
#pragma once

#include <stdint.h>

typedef struct {
    double survival, last_survivor_bonus;
    double bullet_damage, bullet_bonus;
    double ram_damage, ram_bonus;
    double uncounted; /* the part of the above that is left out of the total: a sentry's points */
    int firsts, seconds, thirds;
} score;

/* A score rounded the way its rule set does it, so the parts need not add up to the total. */
typedef struct {
    int64_t total;
    int64_t survival, last_survivor_bonus;
    int64_t bullet_damage, bullet_bonus;
    int64_t ram_damage, ram_bonus;
    int firsts, seconds, thirds;
} score_card;

double score_total(const score *points);
void score_add(score *sum, const score *points);

/* Rounds each figure half up. */
score_card score_round(const score *points);
