#include "ladder/pairing.h"

#include <math.h>

int pairing_lead(int64_t score, int64_t rival_score) {
    double total = (double)(score + rival_score);
    return total <= 0 ? 0 : (int)round(50 * LEAD_PER_POINT * (double)(score - rival_score) / total);
}

void pairing_add(pairing *sum, battle_side own, battle_side rival) {
    int64_t lead = pairing_lead(own.score, rival.score);
    sum->battles++;
    sum->lead += lead;
    sum->lead_squares += lead * lead;
    sum->firsts += own.firsts;
    sum->rival_firsts += rival.firsts;
}

pairing pairing_reversed(pairing sum) {
    return (pairing){sum.battles,      -sum.lead,  sum.lead_squares,
                     sum.rival_firsts, sum.firsts, sum.latest_ms};
}

double pairing_share(const pairing *sum) {
    return sum->battles == 0 ? NAN
                             : 50 + (double)sum->lead / (double)(sum->battles * LEAD_PER_POINT);
}

double pairing_survival(const pairing *sum, int rounds) {
    return sum->battles == 0 ? NAN : 100 * (double)sum->firsts / (double)(sum->battles * rounds);
}

double pairing_scatter(const pairing *sum) {
    if (sum->battles < 2) {
        return 0;
    }
    double lead = (double)sum->lead;
    double scatter = (double)sum->lead_squares - lead * lead / (double)sum->battles;
    return scatter > 0 ? scatter / ((double)LEAD_PER_POINT * LEAD_PER_POINT) : 0;
}

double pairing_error(const pairing *sum) {
    return sum->battles < 2 ? NAN
                            : pairing_scatter(sum) / (double)(sum->battles * (sum->battles - 1));
}

double pairing_interval(double squared_error) {
    return 1.96 * sqrt(squared_error);
}
