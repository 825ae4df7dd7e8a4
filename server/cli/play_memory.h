/* `tankard play --memory DIR`: robots' saved data, in a folder for each version of a bot. */
#pragma once

#include "play/match.h"

/* Gives the plan its entrants' saved data. Release that with play_memory_free() in any case. */
bool play_memory_load(const char *folder, match_plan *plan, failure *why);
void play_memory_free(match_plan *plan);

/* Stores what an entrant has saved. Without a folder, it tells the user that the data is lost. */
bool play_memory_save(const char *folder, const match_plan *plan, int entrant, const file_set *data,
                      failure *why);
