/* The table that classic Robocode writes with -results, for scripts that already read that. */
#pragma once

#include "play/result.h"

/* `names` are the entrants', as classic Robocode would give them. */
void results_text_append(buffer *out, const match_result *result, int rounds, char *const *names);
