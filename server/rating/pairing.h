/*
 * All the battles between two bots, from one's side. The sums are whole numbers, so they come out
 * the same in any order: adding results one by one equals a rebuild, to the last digit.
 */
#pragma once

#include <math.h>
#include <stdint.h>

/* A lead is how far a bot's share of the two scores lies above 50%, in these parts of a point. */
enum { LEAD_PER_POINT = 10000 };

typedef struct {
    int64_t battles;
    int64_t lead, lead_squares;
    int64_t firsts, rival_firsts; /* rounds won */
    int64_t latest_ms;            /* since 1970 */
    int32_t imported_battles;
    int32_t cpu_ms; /* of its cheapest match here; 0 if it has had none */
} pairing;

/* One bot's part in a battle. */
typedef struct {
    int64_t bot_id;
    int64_t score;
    int firsts;
} battle_side;

/* Zero if neither scored. */
int pairing_lead(int64_t score, int64_t rival_score);

void pairing_add(pairing *sum, battle_side own, battle_side rival);

/* These are inline, because the standings call them for each of a million pairings. */

static inline pairing pairing_reversed(pairing sum) {
    return (pairing){sum.battles, -sum.lead,     sum.lead_squares,     sum.rival_firsts,
                     sum.firsts,  sum.latest_ms, sum.imported_battles, sum.cpu_ms};
}

/* In points. Equal fractions give equal results, so ties are exact. NaN without a battle. */
static inline double pairing_mean_lead(const pairing *sum) {
    return sum->battles == 0 ? NAN : (double)sum->lead / (double)(sum->battles * LEAD_PER_POINT);
}

/* These two are percentages, and NaN likewise. */
static inline double pairing_share(const pairing *sum) {
    return 50 + pairing_mean_lead(sum);
}

static inline double pairing_survival(const pairing *sum, int rounds) {
    return sum->battles == 0 ? NAN : (double)sum->firsts * (100 / (double)(sum->battles * rounds));
}

/* The sum of the shares' squared distances from their mean. */
static inline double pairing_scatter(const pairing *sum) {
    double unit = 1.0 / LEAD_PER_POINT;
    double scatter =
        ((double)sum->lead_squares * unit - (double)sum->lead * pairing_mean_lead(sum)) * unit;
    return sum->battles >= 2 && scatter > 0 ? scatter : 0;
}

/* The square of the share's standard error; NaN below two battles. */
static inline double pairing_error(const pairing *sum) {
    return sum->battles < 2 ? NAN
                            : pairing_scatter(sum) / (double)(sum->battles * (sum->battles - 1));
}

/* The variance of a share in 35 rounds, in square points, which is assumed until battles show it.
 */
#define USUAL_VARIANCE 16.0

/* Of one battle's share. It is pulled towards `usual`, since two battles may agree by chance. */
static inline double pairing_variance(const pairing *sum, double usual) {
    const double usual_weight = 2;
    double freedom = sum->battles > 0 ? (double)sum->battles - 1 : 0;
    return (pairing_scatter(sum) + usual_weight * usual) / (freedom + usual_weight);
}

/* Half the width of the 95% interval that goes with such a square. */
double pairing_interval(double squared_error);
