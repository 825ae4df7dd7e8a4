/* A match's replay as one HTML file, which holds the viewer and opens with no server. */
#pragma once

#include <stdio.h>

#include "play/match.h"

void replay_page_begin(FILE *out);
bool replay_page_add_round(FILE *out, const match_plan *plan, const round_result *round,
                           bytes recording, failure *why);

/* Takes the public match object, with its statistics as `stats`. */
bool replay_page_end(FILE *out, const json_t *match, failure *why);
