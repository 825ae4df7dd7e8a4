#include "play/tally.h"

void tally_add(tally *sum, int entrant, const showing *more) {
    showing *so_far = &sum->entrants[entrant];
    score_add(&so_far->points, &more->points);
    so_far->skipped_turns += more->skipped_turns;
    if (so_far->outcome == OUTCOME_OK) {
        so_far->outcome = more->outcome;
    }
}

void tally_merge(tally *sum, const tally *more) {
    for (int entrant = 0; entrant < more->entrant_count; entrant++) {
        tally_add(sum, entrant, &more->entrants[entrant]);
    }
}

static bool is_ahead(const entrant_result *a, const entrant_result *b) {
    if ((a->outcome == OUTCOME_OK) != (b->outcome == OUTCOME_OK)) {
        return a->outcome == OUTCOME_OK;
    }
    return a->card.total > b->card.total;
}

void tally_rank(const tally *sum, const referee *rules, entrant_result *results) {
    for (int i = 0; i < sum->entrant_count; i++) {
        const showing *entrant = &sum->entrants[i];
        results[i] = (entrant_result){.rank = 1,
                                      .card = rules->score_card(&entrant->points),
                                      .skipped_turns = entrant->skipped_turns,
                                      .outcome = entrant->outcome};
    }
    for (int i = 0; i < sum->entrant_count; i++) {
        for (int rival = 0; rival < sum->entrant_count; rival++) {
            results[i].rank += is_ahead(&results[rival], &results[i]);
        }
    }
}
