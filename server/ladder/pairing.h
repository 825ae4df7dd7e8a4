/*
 * All the battles between two bots, from one's side. The sums are whole numbers, so they come out
 * the same in any order: adding results one by one equals a rebuild, to the last digit.
 */
#pragma once

#include <stdint.h>

/* A lead is how far a bot's share of the two scores lies above 50%, in these parts of a point. */
enum { LEAD_PER_POINT = 10000 };

typedef struct {
    int64_t battles;
    int64_t lead, lead_squares;
    int64_t firsts, rival_firsts; /* rounds won */
    int64_t latest_ms;            /* since 1970 */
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
pairing pairing_reversed(pairing sum);

/* These are percentages, and NaN without a battle. */
double pairing_share(const pairing *sum);
double pairing_survival(const pairing *sum, int rounds);

/* The sum of the shares' squared distances from their mean. */
double pairing_scatter(const pairing *sum);

/* The square of the share's standard error; NaN below two battles. */
double pairing_error(const pairing *sum);

/* Half the width of the 95% interval that goes with such a square. */
double pairing_interval(double squared_error);
