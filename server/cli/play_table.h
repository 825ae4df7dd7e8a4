/* The results of a local match, as a table on standard output. */
#pragma once

#include "play/summary.h"

/* `stats` is the list of the seats' statistics, or NULL to leave them out. */
void play_print_table(const match_summary *match, const json_t *stats);
