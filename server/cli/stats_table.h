/* Statistics as tables on standard output. Each row ends with its label, which is safe to print. */
#pragma once

#include "base/json.h"

void stats_print_heading(const char *subject);
void stats_print_row(const json_t *stats, const char *label);

void stats_print_range_heading(void);
void stats_print_ranges(const json_t *stats, const char *label);
