/* Putting a tournament's entries in order, as it starts. */
#pragma once

#include "tournaments/tournaments.h"

bool tournament_seed(database *transaction, const tournament_record *tournament,
                     const json_t *entries, failure *why);
