/* A finished match as a table for the terminal. */
#pragma once

#include "play/summary.h"

void play_print_table(const match_summary *match);
