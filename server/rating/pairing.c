#include "rating/pairing.h"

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

double pairing_interval(double squared_error) {
    return 1.96 * sqrt(squared_error);
}
