/* A bot's memory: its saved data, kept from match to match on one ladder or in one batch. */
#pragma once

#include "http/routes.h"
#include "matches/queue.h"
#include "play/match.h"

/* Gives the plan, whose entrants are set, the saved data that they have now. */
bool memory_load(database *db, int64_t match_id, match_plan *plan, failure *why);

/* The same from rows of an `ordinal` and a `content`, which it frees. */
bool memory_take_rows(sql_rows *rows, match_plan *plan);

/* A step in sealing a result, after the one that locks a ladder. */
bool memory_save(database *transaction, const finished_match *finished, failure *why);

extern const route MEMORY_ROUTES[];
