/* The cues by which a match's owner shapes its replay. */
#pragma once

#include "http/routes.h"

/* Oldest first; only that round's if it is not 0. */
json_t *cues_list(database *db, int64_t match_id, int64_t round, failure *why);

extern const route CUE_ROUTES[];
