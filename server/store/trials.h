/* Trials: a short match of a new bot against itself. bots.h reads them back, with the bot. */
#pragma once

#include "archive/package.h"
#include "store/queue.h"

typedef struct {
    const char *outcome;
    int skipped_turns;
    const char *stack_trace, *notes; /* NULL if there were none */
} trial_findings;

/* Does nothing for a bot that has had one, or a team so large that two do not fit in a match. */
bool store_queue_trial(store *transaction, int64_t owner_id, int64_t bot_id, const bot_package *bot,
                       failure *why);

/* Puts it ahead of the queue, as a ladder newcomer's first match is. */
bool store_hasten_trial(store *transaction, int64_t match_id, failure *why);

/* Comes before store_finish_match(). Does nothing unless the claim is the latest on a trial. */
bool store_add_findings(store *db, match_claim claim, const trial_findings *findings, failure *why);
