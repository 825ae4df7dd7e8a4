/* A match's statistics: stored as it is sealed, or else counted from its recordings. */
#pragma once

#include "http/routes.h"
#include "matches/queue.h"

seal_step match_stats_save;

/*
 * A new list of each seat's sums, for a finished match that the caller may see. It is JSON's null
 * if the match was pruned before they were counted.
 */
json_t *match_stats_sums(database *db, int64_t match_id, failure *why);

extern const route MATCH_STATS_ROUTES[];
