/* A match to be queued: who plays, and what the competition that wants it must know afterwards. */
#pragma once

#include <stdbool.h>

#include "engine/frame.h"

typedef struct {
    int64_t seed;
    int64_t bot_ids[MAX_SEATS];
    int entrant_count;

    /* On a ladder, a pair of the bots is rated if it includes all of the focus. */
    int focus_count;
    int64_t focus_ids[2];
    bool is_debut; /* a newcomer's first match, which goes to the front of the queue */

    int step;    /* the number of its bout, or of its pair in a comparison */
    int meeting; /* which bout of just these bots that is, from 1 */
    int delay_s; /* it is not claimed sooner */
} fixture;

static inline bool fixture_rates(const fixture *match, int64_t bot_id, int64_t rival_id) {
    for (int i = 0; i < match->focus_count; i++) {
        if (match->focus_ids[i] != bot_id && match->focus_ids[i] != rival_id) {
            return false;
        }
    }
    return bot_id != rival_id;
}
