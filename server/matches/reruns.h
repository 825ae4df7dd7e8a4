/* Playing a match again: keeping what that takes, queueing it, and comparing it with the first. */
#pragma once

#include "http/routes.h"
#include "matches/queue.h"
#include "play/match.h"

seal_step rerun_save;

/* Gives the plan of a rerun its script and its saved data. The plan's entrants must be there. */
bool rerun_load(database *db, int64_t match_id, match_script *script, match_plan *plan,
                failure *why);

/* Holds a round against the original's, and sets *difference if it is the first that differs. */
bool rerun_compare_round(database *db, int64_t original_id, const round_result *round,
                         bytes recording, parting *difference, failure *why);

extern const route RERUN_ROUTES[];
