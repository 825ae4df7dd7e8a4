/* Putting a tournament right, in steps that can each be undone. */
#pragma once

#include "tournaments/tournaments.h"

typedef struct {
    int64_t entry_id;
    int64_t earlier_bot_id; /* 0 if the entry is new */
} entry_change;

/* Follows the hand-in that the reader's permit allowed. */
bool correction_use_permit(database *transaction, tournament_record *tournament,
                           entry_change change, failure *why);

extern const route CORRECTION_ROUTES[];
