#include "match/result.h"

const char *match_outcome_name(match_outcome outcome) {
    static const char *const NAMES[OUTCOME_COUNT] = {"ok", "crashed", "stalled", "violated"};
    return NAMES[outcome];
}
