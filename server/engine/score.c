#include "engine/score.h"

#include <math.h>

double score_total(const score *points) {
    return points->survival + points->last_survivor_bonus + points->bullet_damage +
           points->bullet_bonus + points->ram_damage + points->ram_bonus - points->uncounted;
}

void score_add(score *sum, const score *points) {
    sum->survival += points->survival;
    sum->last_survivor_bonus += points->last_survivor_bonus;
    sum->bullet_damage += points->bullet_damage;
    sum->bullet_bonus += points->bullet_bonus;
    sum->ram_damage += points->ram_damage;
    sum->ram_bonus += points->ram_bonus;
    sum->uncounted += points->uncounted;
    sum->firsts += points->firsts;
    sum->seconds += points->seconds;
    sum->thirds += points->thirds;
}

static int64_t half_up(double points) {
    return (int64_t)floor(points + 0.5);
}

score_card score_round(const score *points) {
    return (score_card){
        .total = half_up(score_total(points)),
        .survival = half_up(points->survival),
        .last_survivor_bonus = half_up(points->last_survivor_bonus),
        .bullet_damage = half_up(points->bullet_damage),
        .bullet_bonus = half_up(points->bullet_bonus),
        .ram_damage = half_up(points->ram_damage),
        .ram_bonus = half_up(points->ram_bonus),
        .firsts = points->firsts,
        .seconds = points->seconds,
        .thirds = points->thirds,
    };
}
