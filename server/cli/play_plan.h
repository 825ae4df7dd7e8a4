/* From the command line of `tankard play`, and any battle file on it, to a match's plan. */
#pragma once

#include "cli/play_flags.h"
#include "play/match.h"

/* Loads the bots and checks the settings. The caller frees the plan whatever the outcome. */
bool play_make_plan(const play_request *request, match_plan *plan, failure *why);
void play_free_plan(match_plan *plan);
